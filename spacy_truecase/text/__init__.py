"""Pure functions on words, case, marks and edits, with no spaCy and no model."""
