"""Bots for Crazy Development."""
