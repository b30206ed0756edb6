"""Measurements, and the scripts that make the README's pictures."""
