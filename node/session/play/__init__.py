"""The parts of a running table, which last from its game into its result."""
