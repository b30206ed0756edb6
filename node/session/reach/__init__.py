"""A table's way to the other nodes, and their way to it."""
