"""The full screen: before a game, and at a table."""
