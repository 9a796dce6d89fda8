"""Run a model over a text of any length, and turn its scores into labels and then edits."""
