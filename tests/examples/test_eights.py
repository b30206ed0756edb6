from dataclasses import replace
from pathlib import Path

import eights

from ai.bot import Bot
from ai.match import play_match
from ai.policy import RULES_ALONE
from engines.checking import check_game
from engines.dealer import Dealer
from engines.registry import game_of
from engines.terms import Setup, Shuffle
from node.view.presenter import Presenter
from tests.node.console.panels.drawn import drawn

GAME = game_of(eights.LISTING)
FOLDER = Path(eights.__file__).parent


def test_it_passes_the_authors_check():
    check_game(replace(eights.LISTING, players=range(3, 4), lessons=""), games=1)


def test_it_has_at_most_200_lines_and_the_guide_shows_its_code_as_it_is():
    sources = [path.read_text(encoding="utf-8") for path in FOLDER.glob("*.py")]
    assert sum(source.count("\n") for source in sources) <= 200
    guide = (FOLDER.parents[2] / "docs/adding-a-game.md").read_text(encoding="utf-8")
    lines = [line for source in sources for line in source.splitlines()[1:]]
    assert [line for line in lines if line not in guide] == []


def test_a_card_may_be_played_if_it_has_the_suit_or_the_rank_or_is_an_eight():
    for seed in range(20):
        Dealer(seed).serve(state := GAME.start(Setup(2)))
        notation = GAME.notation(state.view(state.mover), ["A", "B"], state.mover)
        shown = notation.describe()
        top, hand = shown["top"], shown["hands"]["AB"[state.mover]]
        fitting = {card for card in hand if card[-1] == top[-1] or card[:-1] in (top[:-1], "8")}
        *plays, last = map(notation.format, state.moves())
        assert ({text.split()[1] for text in plays}, last, len(hand)) == (fitting, "draw", 7)


def test_the_pile_under_its_top_card_becomes_the_stock():
    (dealer := Dealer(0)).serve(state := GAME.start(Setup(2)))
    while len(state.record.pile) < 4:
        state.apply(state.moves()[0])
        dealer.serve(state)
    *under, top = state.record.pile
    while state.record.stock:
        state.apply(state.moves()[-1])
        dealer.serve(state)
    state.apply(state.moves()[-1])
    assert isinstance(state.awaits(), Shuffle)
    dealer.serve(state)
    assert state.record.pile == [top] and {*state.record.stock} < {*under}
    assert len(state.record.stock) == 2


def test_normal_beats_random():
    for seed in range(3):
        bots = [Bot(RULES_ALONE, name, seed) for name in ("normal", "random")]
        play_match(state := GAME.start(Setup(2)), bots, seed)
        assert state.winners() == [0]


def test_a_card_whose_play_was_taken_back_is_on_the_others_screen_and_bots_play_on():
    Dealer(0).serve(state := GAME.start(Setup(2)))
    mover, move = state.mover, state.moves()[0]
    card = GAME.notation(state, ["Ann", "Bob"], mover).format(move).split()[1]
    state.expose({slot: state.face(slot) for slot in move.cards})
    other = Presenter(GAME.notation(state.view(1 - mover), ["Ann", "Bob"], 1 - mover), [False] * 2)
    other.listing = eights.LISTING
    assert f"hand: {card}, 6 cards face down." in " ".join(other.spoken())
    (hand,) = other.tableau("").outline.seats[mover]
    assert hand.cards[0].rank + hand.cards[0].suit in drawn(other).lines()[mover]
    play_match(state, [Bot(RULES_ALONE, "easy", seat) for seat in range(2)], 0)
    assert state.over
