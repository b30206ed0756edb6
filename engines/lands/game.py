"""Five Lands as the rest of the program sees it."""

from collections.abc import Sequence

from engines.game import Game
from engines.lands import vocabulary
from engines.lands.battle import BATTLE, EMPTY, STATISTICS, Battle, source_at
from engines.lands.board import land_cells
from engines.lands.cardfile import read_set, starter_set
from engines.lands.cards import CardSet, Deck, Printed, Spell, folded, quoted
from engines.lands.checks import check_cards, check_deck
from engines.lands.decklist import read_list, write_list
from engines.lands.files import lines_of
from engines.lands.notation import LandsNotation
from engines.lands.state import LandsState
from engines.listing import OtherRules
from engines.record import CHANCE, NOBODY, ask, ask_for, blank
from engines.sentences import Sentence, series
from engines.terms import BadSetup, Plain, Setup, Source


class FiveLands(Game[LandsState]):
    """Each version of the rules has its own format of card set, and differs only by that."""

    notation = LandsNotation

    def __init__(self, version: int) -> None:
        self._version = version

    def start(self, setup: Setup) -> LandsState:
        if setup.players != 2:
            raise BadSetup(Sentence("lands.player-count", "Five Lands is a game for 2 players"))
        if setup.variant is not None:
            raise BadSetup(Sentence("lands.no-variants", "Five Lands has no variants"))
        if len(setup.decks) != 2:
            raise BadSetup(
                Sentence("lands.deck-missing", "Five Lands needs a deck for each of its 2 players")
            )
        cards = check_cards(setup.cards)
        self._check_version(cards.format)
        decks = [check_deck(cards, deck) for deck in setup.decks]
        kins = sorted({kin for land in cards.lands.values() for kin in land.produces})

        state = LandsState(blank(BATTLE, players=2), cards, decks)
        state.record.version, state.record.pack_size = self._version, cards.deck_size
        state.record.board[:] = EMPTY
        for seat, deck in enumerate(decks):
            _lay_lands(state.record, seat, deck, kins)
            _stack_creatures(state.record, seat, deck, kins)
        ask(state.record, CHANCE, NOBODY)
        ask_for(state.record, 2, NOBODY)
        return state

    def read_cards(self, source: Source | None) -> Plain:
        cards = starter_set(self._version) if source is None else read_set(source)
        self._check_version(cards["format"])
        return cards

    def _check_version(self, form: int) -> None:
        if form != self._version:
            raise OtherRules(form)

    def read_deck(self, cards: Plain, choice: Source | str | None, seat: int) -> Plain:
        card_set = check_cards(cards)
        if isinstance(choice, Source):
            return read_list(card_set, lines_of(choice), choice.name).plain()
        return _ready_made(card_set, choice, seat).plain()

    def write_deck(self, cards: Plain, deck: Plain) -> str:
        return write_list(check_deck(check_cards(cards), deck))


def _ready_made(cards: CardSet, name: str | None, seat: int) -> Deck:
    decks = {folded(title): deck for title, deck in cards.decks.items()}
    if not decks:
        raise BadSetup(
            Sentence(
                "lands.no-decks",
                "this card set has no decks of its own: each player needs a deck file",
            )
        )
    if name is None:
        return list(decks.values())[seat % len(decks)]
    if folded(name) not in decks:
        raise BadSetup(
            Sentence(
                "lands.unknown-deck",
                "no deck is called {word}; the decks are {decks}",
                word=quoted(name),
                decks=series(cards.decks),
            )
        )
    return decks[folded(name)]


def _lay_lands(battle: Battle, seat: int, deck: Deck, kins: Sequence[str]) -> None:
    for column, (cell, land) in enumerate(zip(land_cells(seat), deck.lands, strict=True)):
        battle.health[cell] = battle.land_life[seat, column] = land.life
        battle.output[seat, column, : len(kins)] = [land.produces.get(kin, 0) for kin in kins]
        battle.standing |= 1 << cell
        _print_effects(battle, source_at(battle, cell), land)
    battle.ready = battle.standing


def _stack_creatures(battle: Battle, seat: int, deck: Deck, kins: Sequence[str]) -> None:
    size = len(deck.creatures)
    pack = range(seat * size, (seat + 1) * size)
    battle.deck[seat, :size], battle.deck_size[seat] = pack, size
    battle.design[pack] = [pack[deck.creatures.index(card)] for card in deck.creatures]
    battle.kin[pack] = [kins.index(card.kin) for card in deck.creatures]
    for name in (*STATISTICS, "armor"):
        getattr(battle, name)[pack] = [getattr(card, name) for card in deck.creatures]
    battle.printed_attack[pack], battle.printed_life[pack] = battle.attack[pack], battle.life[pack]
    for face, card in zip(pack, deck.creatures, strict=True):
        battle.spells |= isinstance(card, Spell) << face
        _print_effects(battle, face, card)


def _print_effects(battle: Battle, source: int, card: Printed) -> None:
    battle.action_cost[source], battle.effects[source] = card.action_cost, len(card.effects)
    for place, effect in enumerate(card.effects):
        at, when = (source, place), vocabulary.WHENS.index(effect.when)
        battle.triggers[source] |= 1 << when
        battle.when[at], battle.amount[at], battle.reach[at] = when, effect.amount, effect.range
        battle.deed[at] = vocabulary.DEEDS.index(effect.do)
        battle.whom[at] = vocabulary.WHOMS.index(effect.whom)
        battle.area[at] = vocabulary.AREAS.index(effect.area)


SPRINT = FiveLands(1)
GAME = FiveLands(2)
