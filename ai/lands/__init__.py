"""The bots of Five Lands: a script, a search that improves on it, and for `hard` a network."""
