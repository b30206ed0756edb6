"""Five Lands as data and as words."""
