"""Self-play, which makes every weight that the bots use: `python -m ai.training GAME`."""
