"""Asking the table for something, in letters that the first release ignores."""
