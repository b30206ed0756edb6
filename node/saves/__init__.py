"""Save files and exported records."""
