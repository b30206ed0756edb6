"""Self-play for My Shelfie: the value is a seat's final score, and the prior imitates it."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from ai.network import SIGNAL, Floats, NeuralNet, Signals, chance
from ai.search import OPTION, Menu
from ai.shelfie.encoding import INPUTS, MOST_SIGNALS, encode
from ai.shelfie.prior import TERMS, shortlist
from ai.shelfie.ranking import rank
from ai.shelfie.value import GAIN_SPAN, LEAST_GAIN, is_settled, worth
from ai.training.episode import NOTE, Notes, explore
from ai.training.prior import fit_prior
from ai.training.recipe import Recipe
from engines import load
from engines.compiled import CompiledState
from engines.compiler import compiled, overwrite, scratch
from engines.game import State
from engines.record import CHANCE, MAX_MOVES, NOTHING
from engines.rng import Rng, below, serve
from engines.shelfie.record import ROOM, Room
from engines.shelfie.rules import play, resume
from engines.shelfie.scoring import score
from engines.terms import Setup

_TABLES = (*[Setup(2)] * 17, Setup(2, "house"), Setup(2, "first-game"), Setup(3), Setup(4))
_SIGNALS = 96  # a rare position with more is no example
_EVALUATED, _TRIED = 14, 8  # moves in each position; and the best of them, which may be explored
_PRIOR_POSITIONS = 1500
_PRIOR_TEMPERATURE = 0.5  # a move that is this many points worse is e times less likely


def _openings() -> Iterator[CompiledState[Any]]:
    starts: list[Any] = [load("shelfie").start(setup) for setup in _TABLES]
    return (start.copy() for start in cycle(starts))


def _scores(state: State[Any]) -> list[float]:
    return [points / GAIN_SPAN for points in state.scores()]


@compiled
def _note(room: Room, network: NeuralNet, rows: Signals, notes: Notes) -> None:
    """One for each seat."""
    row = scratch(MOST_SIGNALS, SIGNAL)
    for seat in range(room.players):
        length, note = encode(room, seat, row), notes[seat]
        note.seat, note.known = seat, (score(room, seat) + LEAST_GAIN) / GAIN_SPAN
        note.is_skipped = length > _SIGNALS or is_settled(room, seat)
        note.value = note.known + chance(network, row[:length])
        if is_settled(room, seat):
            note.value = score(room, seat) / GAIN_SPAN
        for i in range(min(length, _SIGNALS)):
            rows[seat, i].input, rows[seat, i].level = row[i].input, row[i].level


@compiled
def _play(
    room: Room, moves: int, prior: Floats, network: NeuralNet, rng: Rng, rows: Signals, notes: Notes
) -> int:
    """It stops after so many moves."""
    menu, best, count = scratch(_EVALUATED, OPTION), scratch(1, ROOM)[0], 0
    while moves:
        is_refill = room.awaits == CHANCE
        serve(room, rng, resume)
        if room.awaits == NOTHING:
            break
        if is_refill:
            _note(room, network, rows[count:], notes[count:])
            count += room.players
        options = rank(room, network, menu, shortlist(room, prior, menu, _EVALUATED, False), _TRIED)
        choice = explore(options, 0, rng)
        overwrite(best, room)
        play(room, menu[choice].code)
        _note(room, network, rows[count:], notes[count:])
        if choice:
            play(best, menu[0].code)
            for seat in range(room.players):
                note = notes[count + seat]
                note.regret = worth(best, seat, network) / GAIN_SPAN - note.value
        count, moves = count + room.players, moves - 1
    serve(room, rng, resume)
    return count


class _Pupil:
    """It has the prior as it stands, which shortlists the moves of self-play."""

    def __init__(self) -> None:
        self._prior = np.zeros(TERMS, np.float32)

    def play(self, room: Room, number: int, network: NeuralNet, rng: Rng, *log: Any) -> int:
        return _play(room, -1, self._prior, network, rng, *log)

    def refit(self, network: NeuralNet, rng: Rng) -> dict[str, Floats]:
        menu, games = np.zeros(MAX_MOVES, OPTION), _openings()
        log = np.zeros((RECIPE.longest_game, _SIGNALS), SIGNAL), np.zeros(RECIPE.longest_game, NOTE)

        def positions() -> Iterator[Room]:
            while True:
                room = next(games).record
                _play(room, below(rng, 15 * int(room.players)), self._prior, network, rng, *log)
                if room.awaits != NOTHING:
                    yield room

        def priors(room: Room, weights: Floats) -> Menu:
            return menu[: shortlist(room, weights, menu, MAX_MOVES, False)]

        def values(room: Room) -> Menu:
            count = rank(room, network, menu, len(priors(room, self._prior)), MAX_MOVES)
            menu["prior"][:count] /= _PRIOR_TEMPERATURE
            return menu[:count]

        self._prior = fit_prior(islice(positions(), _PRIOR_POSITIONS), TERMS, priors, values)
        return {"prior": self._prior}


_PUPIL = _Pupil()
RECIPE = Recipe(
    path=Path(__file__).with_name("weights").with_suffix(".npz"),
    inputs=INPUTS,
    signals=_SIGNALS,
    openings=_openings,
    play=_PUPIL.play,
    refit=_PUPIL.refit,
    longest_game=600,
    results=_scores,
    trace=0.55,
    passes=2,
    rounds=600,
)
RECIPES = (RECIPE,)
