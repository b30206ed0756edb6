"""Going through a recorded game."""
