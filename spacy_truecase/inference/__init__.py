"""Restore strings, word lists, streams and files, with no Doc in between."""
