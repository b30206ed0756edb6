"""Connect Four, as nodealer lists it: compiled rules, with a policy and a panel of their own."""

from engines import Listing

LISTING = Listing(
    "Connect Four",
    blurb="drop discs, and get four in a line",
    players=range(2, 3),
    game="connect4.game:GAME",
    text="connect4:rules.md",
    policy="connect4.policy:POLICY",
    panel="connect4.panel:draw",
)
