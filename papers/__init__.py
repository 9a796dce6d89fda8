"""The experiments of the two papers, which `spacy project run papers` runs."""
