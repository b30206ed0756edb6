"""The phases of a session. Each returns what happened, and knows no other."""
