"""Before the charter."""
