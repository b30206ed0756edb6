"""The bots of Five Lands: a script, and a search that improves on it."""
