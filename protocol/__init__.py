"""A table that needs no trust. No I/O, no clock, no particular game."""

__all__: list[str] = []
