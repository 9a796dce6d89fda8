"""Restore plain strings, word lists and streams, with no Doc in between."""
