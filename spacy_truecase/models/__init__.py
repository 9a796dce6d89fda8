"""Each architecture has a folder here, beside their contract, their file and the weights."""
