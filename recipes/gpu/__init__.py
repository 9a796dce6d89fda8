"""The recipes of the bundled adapters, which keep a GPU busy with batches of one shape."""
