"""The adapter model: a small set of trained changes to a frozen, pretrained encoder."""
