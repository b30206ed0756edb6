"""Coverage-guided fuzzing of one parser: `python -m tests.fuzz TARGET SECONDS`. Needs atheris.

Each target returns its seed inputs and a function that must survive any bytes.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["protocol"]):
    from engines import GAMES, load
    from engines.dealer import Dealer
    from engines.terms import BadMove, BadSetup, Source
    from node.failure import Failure
    from node.saves.format import HEADER, encode
    from node.saves.reader import read_saved
    from node.saves.recording import Recording
    from protocol.effects import Cheated
    from protocol.wire import Frame, Unreadable, pack, unpack
    from tests.protocol.nodes import NAMES, charter_for, keys_for, terms_for
    from tests.protocol.room import Room

TESTS = Path(__file__).parent


def message():
    """Raw bytes, and the same bytes as a body that a member has signed."""
    room = Room("crazy", 2)
    room.play(12)
    room[1].perform(room[1].table.say("hello"))
    room[1].perform(room[1].table.leave())
    keys, table = room[1].keys, room[0].table
    bodies = [Frame.read(frame).body for frame in room.wire if len(frame) < 2000]
    bodies += [Frame.read(next(room[1].table.beat()).frame).body]

    def feed(data):
        signed = pack((data, keys.signing.sign(data).signature, keys.public))
        room.now += 0.1
        for serials in table.gate._serials:
            serials.clear()
        for effect in [*table.receive(data, room.now), *table.receive(signed, room.now)]:
            assert not isinstance(effect, Cheated) or effect.node == 1
        table.intake.evidence.clear()  # so that the next input is judged afresh

    log = table.log
    for verb, args, cards in log.referee.state.view(log.referee.state.mover).moves()[:20]:
        head = (room.charter.hash, 0, len(log), log.head, 1, "move")
        bodies.append(pack((*head, (verb, args, cards, ()), log.state_hash)))
    return bodies, feed


def save():
    """Raw bytes, and the same bytes as one more record with sound checksums."""
    path, keys = Path(tempfile.mkdtemp()) / "fuzzed.save", keys_for(0, 2)
    start = HEADER + encode(("charter", charter_for("shelfie", keys).frame))
    first = Room("shelfie", keys=keys).log.steps[0][0].frame
    records = [("message", first), ("evidence", first), ("rewound", 0), ("voice", keys[1].secret)]
    records += [("keys", keys[0].secret, b""), ("card secret", 0, bytes(32))]

    def feed(data):
        content = data
        with suppress(Unreadable):
            content = start + encode(unpack(data))
        path.write_bytes(content)
        with suppress(Failure):
            Recording(read_saved(path))

    return [start, *map(pack, records)], feed


def deck():
    game, cards = load("lands"), terms_for("lands").cards

    def feed(data):
        with suppress(BadSetup):
            written = game.write_deck(cards, game.read_deck(cards, Source("deck.txt", data), 0))
            assert game.read_deck(cards, Source("again.txt", written.encode()), 0)

    return [path.read_bytes() for path in TESTS.glob("engines/lands/samples/*.txt")], feed


def cards():
    def feed(data):
        with suppress(BadSetup):
            load("lands").read_cards(Source("cards.toml", data))

    return [path.read_bytes() for path in TESTS.glob("engines/lands/samples/*.toml")], feed


def command():
    """The first byte picks a position; the rest is typed in it."""
    notations, seeds = [], []
    for name, listing in GAMES.items():
        charter = charter_for(name, keys_for(0, listing.players[-1]))
        state, dealer = load(name).start(charter.setup), Dealer(0)
        for step in range(600):
            dealer.serve(state)
            if state.over:
                break
            moves = state.moves()
            move = moves[step * 7 % len(moves)]
            if step % 9 == 0 or state.mover != state.active:
                view = state.view(state.mover)
                notations.append(load(name).notation(view, NAMES[: state.players], state.mover))
                seeds.append(
                    bytes([(len(notations) - 1) % 256]) + notations[-1].format(move).encode()
                )
            state.apply(move)

    def feed(data):
        notation = notations[(data or b"\0")[0] % len(notations)]
        with suppress(BadMove):
            move = notation.parse(notation.split(data[1:].decode(errors="replace"))[0])
            notation.view.check(move)
            notation.preview(move)
            assert notation.parse(notation.format(move)) == move

    return seeds, feed


def instrument_plain_python():
    """Compiled functions cannot be instrumented, so their modules are done function by function."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("engines.", "node.saves")):
            classes = [v for v in vars(module).values() if isinstance(v, type)]
            for owner in (module, *classes):
                for value in vars(owner).values():
                    if type(value).__name__ == "function" and value.__module__ == name:
                        atheris.instrument_func(value)


if __name__ == "__main__":
    target = {f.__name__: f for f in (message, save, deck, cards, command)}[sys.argv[1]]
    seeds, feed = target()
    instrument_plain_python()
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={sys.argv[2]}", "-seed=1"], feed)
        atheris.Fuzz()
