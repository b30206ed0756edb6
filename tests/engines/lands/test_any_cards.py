"""Seeded sets of random cards: whatever the vocabulary can say must play, end and be worded."""

import contextlib
import copy
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.dealer import Dealer
from engines.lands import vocabulary
from engines.lands.board import CELLS
from engines.lands.checks import SECTIONS, check_cards
from engines.lands.game import GAME
from engines.lands.grammar import check_effects
from engines.lands.options import VERBS
from engines.lands.wording import effect_texts
from engines.record import MAX_MOVES
from engines.rng import new_rng
from engines.terms import BadMove, BadSetup, Move, Setup, Source
from protocol.wire import pack, unpack
from tests.engines.lands.pieces import conserved, sample
from tests.engines.lands.test_files import ANYTHING, SCALARS
from tests.engines.lands.test_random_games import ends_with_every_card
from tests.engines.suite import play_checked_game

SAMPLE = sample("cards-2.toml").content.decode().replace("\r\n", "\n")
CARDS = GAME.read_cards(Source("my.toml", SAMPLE.encode()))


def random_effects(rng, section):
    """Any that the grammar allows."""
    effects, wanted = [], rng.randint(1, 3)
    while len(effects) < wanted:
        effect = {"when": rng.choice(vocabulary.WHENS), "do": rng.choice(vocabulary.DEEDS)}
        extras = {
            "amount": rng.choice([1, 1, 2, 3, 30]),
            "whom": rng.choice(vocabulary.WHOMS),
            "area": rng.choice(vocabulary.AREAS),
            "range": rng.randrange(5),
        }
        effect |= {key: value for key, value in extras.items() if rng.random() < 0.7}
        with contextlib.suppress(BadSetup):
            check_effects({"effects": [*effects, effect]}, (section, "Card"))
            effects.append(effect)
    return effects


def random_setup(seed):
    """The cards are free or nearly, so that only the rules keep a turn from going on for ever."""
    rng = random.Random(seed)

    def cards(section, count, numbers):
        return {
            f"{section}{n}": numbers() | {"effects": random_effects(rng, section)}
            for n in range(count)
        }

    def price():
        return {"cost": rng.randrange(2), "kin": "elf", "need": rng.randrange(2)}

    def body():
        extras = {"attack": rng.randrange(5), "life": rng.randint(1, 4), "swift": rng.randrange(6)}
        return price() | extras | {"armor": rng.randrange(2)}

    lands = cards("lands", 5, lambda: {"life": rng.randint(1, 4), "produces": {"elf": 1}})
    creatures, spells = cards("creatures", 7, body), cards("spells", 3, price)
    deck = {"lands": [*lands], "creatures": [*creatures, *spells] * 3}
    whole = {"format": 2, "lands": lands, "creatures": creatures, "spells": spells, "decks": {}}
    return Setup(2, cards=whole, decks=(deck, deck))


def test_with_any_cards_every_chain_and_every_game_ends_and_no_card_is_lost():
    codes, places = np.zeros(MAX_MOVES, int), np.zeros(60, int)
    for seed in range(50):
        fresh = GAME.start(random_setup(seed))
        for game in range(5):
            assert ends_with_every_card(fresh.copy().record, new_rng(game), codes, places), seed


@pytest.mark.parametrize("seed", range(1, 3))
def test_any_cards_keep_the_promises_of_the_interface(seed):
    play_checked_game(GAME, random_setup(seed), seed, conserved)


def states(seed):
    state, dealer, rng = GAME.start(random_setup(seed)), Dealer(seed), random.Random(seed)
    dealer.serve(state)
    while state.mover is not None:
        yield state
        moves = state.moves()
        state.apply(rng.choice(moves[:-1] or moves))  # it ends a turn only when nothing is left
        dealer.serve(state)


@pytest.mark.parametrize("seed", range(10, 16))
def test_a_turn_runs_out_of_moves_and_a_land_falls_only_to_a_siege_or_famine(seed):
    rng, turn, made = random.Random(seed), None, 0
    for state in states(seed):
        made = made + 1 if turn == (turn := (state.round_number, state.active)) else 1
        assert made <= 30 * 3 + 5 + 1
        move = rng.choice(state.moves())
        (after := state.copy()).apply(move)
        assert move.verb in ("siege", "end") or after.scores() == state.scores()
        assert 0 <= after.record.resource <= 10


@pytest.mark.parametrize("seed", range(20, 23))
def test_the_referee_allows_just_the_listed_casts_uses_and_summons(seed):
    rng = random.Random(seed)
    for state in states(seed):
        listed = {(m.verb, m.args, *(state.card(s).name for s in m.cards)) for m in state.moves()}
        near = rng.choice(state.moves())
        args = [*near.args[: rng.randrange(3)], *[rng.randrange(CELLS)] * rng.randrange(2)]
        move = Move(near.verb if near.verb in VERBS[7:] else "use", tuple(args), near.cards)
        try:
            state.check(move)
        except BadMove:
            is_allowed = False
        else:
            is_allowed = True
        named = (move.verb, move.args, *(state.card(slot).name for slot in move.cards))
        assert is_allowed == (named in listed), move


def test_two_different_effects_never_read_alike():
    texts = {}
    for seed in range(60):
        cards = check_cards(random_setup(seed).cards)
        for card in (*cards.lands.values(), *cards.playable.values()):
            if len(card.effects) == 1:
                (text,) = effect_texts(card)
                assert texts.setdefault(text, card.effects) == card.effects
    assert len(texts) > 150


# The parser


@given(st.data())
def test_a_strangers_charter_with_any_part_changed_is_refused_or_plays(data):
    cards = copy.deepcopy(CARDS)
    name = data.draw(st.sampled_from(["Forge", "Volcano", "Sapper", "Rune Smith", "Avalanche"]))
    node = next(cards[part][name] for part in SECTIONS[2] if name in cards[part])
    while True:
        keys = [*node, "effects"] if "life" in node else node
        key = data.draw(st.sampled_from(list(keys if isinstance(node, dict) else range(len(node)))))
        if not isinstance(node[key], dict | list) or not data.draw(st.integers(0, 4)):
            break
        node = node[key]
    words = st.sampled_from(
        [w for part in ("WHENS", "DEEDS", "WHOMS") for w in vars(vocabulary)[part]]
    )
    if isinstance(node, dict) and not data.draw(st.integers(0, 3)):
        node[data.draw(SCALARS | st.sampled_from(vocabulary.Effect._fields))] = node.pop(key)
    else:
        node[key] = data.draw(ANYTHING | words | st.integers(-1, 31))
    try:
        state = GAME.start(Setup(2, cards=cards, decks=(CARDS["decks"]["dwarf"],) * 2))
    except BadSetup as refusal:
        assert str(refusal).isprintable()
    else:
        codes, places = np.zeros(MAX_MOVES, int), np.zeros(60, int)
        assert ends_with_every_card(state.record, new_rng(0), codes, places)


@given(
    st.integers(0, len(SAMPLE)), st.integers(0, 20), st.text(max_size=8) | st.just(SAMPLE[200:320])
)
def test_any_file_of_format_2_is_read_and_can_travel_or_is_refused(place, cut, text):
    content = (SAMPLE[:place] + text + SAMPLE[place + cut :]).encode()
    try:
        cards = GAME.read_cards(Source("my.toml", content))
    except BadSetup as refusal:
        assert str(refusal).isprintable()
    else:
        assert check_cards(unpack(pack(cards))) == check_cards(cards)
