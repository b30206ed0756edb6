"""The games that come with nodealer. pyproject.toml names these, as any package names its own."""

from dataclasses import replace

from engines.listing import Listing
from engines.sentences import Sentence

_SHELFIE_1 = Listing(
    Sentence("shelfie.title", "My Shelfie"),
    blurb=Sentence("shelfie.blurb", "pick tiles, fill your shelf"),
    players=range(2, 5),
    variants=("first-game", "house"),
    game="engines.shelfie.game:GAME",
    text="engines:shelfie/rules.md",
    lessons="engines:shelfie/lessons.toml",
    policy="ai.shelfie.policy:POLICY",
    panel="node.console.panels.shelfie:draw",
    presenter="node.view.shelfie.presenter:ShelfiePresenter",
)
SHELFIE = (
    _SHELFIE_1,
    replace(_SHELFIE_1, rules_version=2, extends=1, together=(("first-game", "house"),)),
)
_CRAZY_1 = Listing(
    Sentence("crazy.title", "Crazy Development"),
    blurb=Sentence("crazy.blurb", "build, trade and roll with 54 cards"),
    players=range(2, 5),
    game="engines.crazy.game:GAME",
    text="engines:crazy/rules.md",
    lessons="engines:crazy/lessons.toml",
    policy="ai.crazy.policy:POLICY",
    panel="node.console.panels.crazy:draw",
    presenter="node.view.crazy.presenter:CrazyPresenter",
)
_CRAZY_VARIANTS = ("original", "tame-jokers")
CRAZY = (
    _CRAZY_1,
    replace(
        _CRAZY_1, rules_version=2, extends=1, variants=_CRAZY_VARIANTS, together=(_CRAZY_VARIANTS,)
    ),
)
_LANDS_2 = Listing(
    Sentence("lands.title", "Five Lands"),
    blurb=Sentence("lands.blurb", "a card battle on a grid"),
    players=range(2, 3),
    rules_version=2,
    has_decks=True,
    card_set="standard",
    game="engines.lands.game:GAME",
    text="engines:lands/rules.md",
    lessons="engines:lands/lessons.toml",
    policy="ai.lands.policy:STANDARD",
    panel="node.console.panels.lands:draw",
    presenter="node.view.lands.presenter:LandsPresenter",
)
_LANDS_1 = replace(
    _LANDS_2,
    rules_version=1,
    card_set="sprint",
    lessons="",
    game="engines.lands.game:SPRINT",
    policy="ai.lands.policy:SPRINT",
)
LANDS = (_LANDS_1, _LANDS_2)
