"""A folder for each architecture, beside their contract, their file and the weights."""
