"""Make training examples: read clean text, degrade it, and keep the answers."""
