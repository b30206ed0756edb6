"""A position as the value network's inputs: all that the active seat knows, and no card's name."""
