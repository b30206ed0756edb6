"""A seat's table as plain data, which every front end renders."""
