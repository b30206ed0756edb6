"""Loading and compiling the games."""
