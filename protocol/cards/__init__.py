"""Hidden cards by mental poker (Barnett and Smart, 2003)."""
