"""Layers that serve more than one architecture."""
