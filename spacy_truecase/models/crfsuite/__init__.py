"""The CRF of Lui and Wang (2013) scores case and marks from words and their tags."""
