"""My Shelfie as data and as words."""
