"""Read the files that users have, and write them back with only their texts changed."""
