"""Bots against each other, on all cores."""
