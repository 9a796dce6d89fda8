"""Read what speech recognisers give, and write it back with its words restored."""
