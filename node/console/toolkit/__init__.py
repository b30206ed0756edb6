"""What screens are made of. Nothing here knows of tables or games."""
