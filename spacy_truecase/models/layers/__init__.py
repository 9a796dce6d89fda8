"""These layers serve more than one architecture."""
