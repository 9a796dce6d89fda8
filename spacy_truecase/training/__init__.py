"""Readers, scorers and the parts of a training run."""
