"""A place at a table: the protocol, joined to the disk, the network, the bots and a console.

`transitions.py` has the phases that a session goes through, and `sitting.py` runs them. Nothing
here loads numba as it is imported, so that a lobby opens at once.
"""
