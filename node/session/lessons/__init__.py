"""`learn`: a session on a game's lessons, which has no table, no keys and no save."""
