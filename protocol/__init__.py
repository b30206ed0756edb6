"""A table that needs no trust. No I/O, no clock, no particular game."""
