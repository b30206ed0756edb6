"""Who is at the table: leaving, and going on without a node."""
