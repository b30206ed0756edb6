"""A seat's table as plain data, which every front end renders. `seat.py` has the whole of it."""
