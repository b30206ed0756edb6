"""Crazy Development as data and as words."""
