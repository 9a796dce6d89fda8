"""These pure functions handle words, case, marks and edits, with no spaCy and no model."""
