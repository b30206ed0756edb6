"""Measurements, and Connect Four as the example of adding a game."""
