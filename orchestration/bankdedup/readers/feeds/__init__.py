"""Readers of what aggregators send: one module for each provider."""
