"""A place at a table: the protocol, joined to the disk, the network, the bots and a console.

A session goes through stages: a lobby, a game, and after a rematch a lobby again. Each stage is a
loop that feeds the protocol with frames, typed lines and the time, and carries out its effects.
"""
