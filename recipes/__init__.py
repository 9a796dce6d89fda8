"""How each bundled file is made. Run one from the repository's root, with `python -m`."""
