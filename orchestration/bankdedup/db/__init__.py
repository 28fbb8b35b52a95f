"""Reach Postgres: connections, the embedded server, and the lock on one application."""
