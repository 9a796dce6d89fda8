"""The two components, their extensions and rebuilding."""
