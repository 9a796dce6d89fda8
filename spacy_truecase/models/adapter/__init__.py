"""The adapter model is a small set of trained changes to a frozen, pretrained encoder."""
