"""A training run takes its scorer, batcher, optimizer, checkpoints and logger from here."""
