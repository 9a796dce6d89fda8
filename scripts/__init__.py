"""The steps of `spacy project run all`."""
