"""The spaCy components put edits on a Doc, or make a new Doc of them."""
