"""The HTTP service, and the report that it shares with the command line."""
