"""The transformer model scores case and marks with a pretrained encoder."""
