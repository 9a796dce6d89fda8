"""Words, case, marks and edits: pure functions, with no spaCy and no model."""
