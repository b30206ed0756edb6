"""All that a game says to players who move at random and often blunder."""

import random

from engines.dealer import Dealer
from engines.terms import BadMove, BadSetup, Source

NAMES = ["Аня", "Антон Ильич", "李雷", "Юля"]
NONSENSE = ["ъ", "ан", "0", "1", "7", "99", "a1", "z9", "joker"]


def said_in_game(game, setup, seed, steps):
    rng, dealer, state = random.Random(seed), Dealer(seed), game.start(setup)
    typed = []

    def notation(state, seat):
        return game.notation(state.view(seat), NAMES[: state.players], seat)

    while not state.over and (steps := steps - 1):
        before, seat = state.copy(), state.mover
        if seat is None:
            outcome = dealer.serve_one(state)
            yield from notation(before, 0).tell_served(outcome, state.view(0))
            continue
        mover, moves = notation(state, seat), state.moves()
        verb = rng.choice(sorted({move.verb for move in moves}))
        move = rng.choice([move for move in moves if move.verb == verb])
        typed.append(mover.format(move))
        yield mover.prompt()
        yield from mover.preview(move)
        yield from filter(None, [mover.warning(move)])
        yield from _refusal(state.check, _mangled(move, rng))
        for text in (rng.choice(typed), *(_mistyped(typed, rng) for _ in range(3))):
            yield from _refusal(_judge, mover, text)
        state.apply(move)
        yield from mover.tell_move(move, state.view(seat))


def said_of_file(read, source, seed, tries):
    """`read` is given the file with one line spoilt, again and again."""
    rng, lines = random.Random(seed), source.content.decode().splitlines()
    for _ in range(tries):
        spoilt, place = list(lines), rng.randrange(len(lines))
        line, cut = lines[place], rng.randrange(len(lines[place]) + 1)
        slip = line[:cut] + rng.choice(["ъ", "9", "_"]) + line[cut + rng.randrange(2) :]
        spoilt[place] = rng.choice([slip, slip, "", rng.choice(lines)])
        yield from _refusal(read, Source("файл", "\n".join(spoilt).encode()))


def _judge(notation, text):
    notation.view.check(notation.parse(text))


def _refusal(attempt, *arguments):
    try:
        attempt(*arguments)
    except (BadMove, BadSetup) as refusal:
        yield refusal.args[0]


def _mistyped(typed, rng):
    words = typed[-1].split()
    place, other = rng.randrange(len(words) + 1), rng.choice(typed).split()
    stray = rng.choice([[], other[-1:], [rng.choice(other)], [rng.choice(NONSENSE)]])
    words[place : place + rng.choice([0, 1, 1, 9])] = stray
    return " ".join(words)


def _mangled(move, rng):
    args, place = list(move.args), rng.randrange(len(move.args) + 1)
    args[place : place + 1] = rng.choice([[], [-1], [rng.randrange(4)], [rng.randrange(99)]])
    return move._replace(args=tuple(args), cards=move.cards[rng.random() < 0.2 :])
