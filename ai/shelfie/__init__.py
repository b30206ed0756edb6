"""Bots for My Shelfie: a search that cuts off at an evaluation fitted by self-play."""
