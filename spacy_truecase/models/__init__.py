"""Registered architectures, their layers and the bundled weights."""
