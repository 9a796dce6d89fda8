"""Measurements of the bundled models. Run them from the repository's root: python -m benchmarks"""
