"""The four ways to begin a session: play, host, join and resume."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ai.levels import read_bot
from node.events import Notice
from node.failure import Failure
from node.finder import Found
from node.loading import compile_game, read_deck, read_terms
from node.net.addresses import DEFAULT_PORT, Address, is_loopback
from node.net.background import in_thread
from node.saves.reader import Saved, explained, read_saved, save_paths, summarize
from node.saves.writer import InUse, SaveFile
from node.session import stages
from node.session.channel import Channel, broker_record
from node.session.desk import Desk, Options, Stage
from node.session.lobby import bot_chair
from protocol.advert import short_id
from protocol.charter import MAX_HOSTS, Terms
from protocol.effects import Fact
from protocol.lobby import Chair
from protocol.password import Lock
from protocol.wire import Blob, Many


@dataclass(frozen=True)
class Plan:
    """The table that `play` or `host` is to set."""

    game: str
    players: int
    bots: int
    variant: str | None = None
    cards: Path | None = None
    decks: Sequence[str] = ()  # for the seats on this machine, in order

    def chairs(self, options: Options, *, local: bool) -> tuple[Terms, list[Chair | None]]:
        terms = read_terms(self.game, self.variant, self.cards)
        decks = iter(self.decks)
        names: list[str] = []
        chairs: list[Chair | None] = []
        for seat in range(self.players):
            if seat >= self.players - self.bots:
                chair = bot_chair(terms, options.level, seat, names)
            elif seat == 0 or local:
                name = f"Player {seat + 1}" if seat else options.name
                chair = Chair(
                    f"Guest {seat + 1}" if name.casefold() in map(str.casefold, names) else name,
                    None,
                )
            else:
                chairs.append(None)
                continue
            chair.deck = read_deck(terms, next(decks, None), seat)
            names.append(chair.name)
            chairs.append(chair)
        return terms, chairs


async def play(plan: Plan, desk: Desk) -> Stage:
    terms, chairs = await in_thread(lambda: plan.chairs(desk.options, local=True))
    return await stages.host(desk, terms, chairs)


async def host(plan: Plan, port: int | None, broker: Address | None, desk: Desk) -> Stage:
    network = desk.network
    try:
        network.reserve(port if port is not None else 0 if broker else DEFAULT_PORT)
    except Failure as failure:
        advice = (
            "; choose another with --port, or --port 0 for any" if "in use" in str(failure) else ""
        )
        raise Failure(f"{failure}{advice}") from None
    await (network.connect(broker) if broker else network.serve())
    terms, chairs = await in_thread(lambda: plan.chairs(desk.options, local=False))
    return await stages.host(desk, terms, chairs, broker)


async def join(found: Found, watching: bool, desk: Desk) -> Stage:
    desk.network.reserve()
    await desk.network.connect(found.address)
    stage = await stages.visit(desk, found.advert.table, [found.address], watching=watching)
    if stage.channel.lock.check != found.advert.password_check:
        raise Failure(
            "the password is wrong" if found.advert.locked else "this table has no password"
        )
    return stage


def open_save(path: Path | None, data_dir: Path) -> tuple[SaveFile, Saved]:
    """Lock and read a save: this one, or the newest unfinished one that is not being played."""
    if path is None:
        refusal: Failure = Failure(f"there is no unfinished game in {data_dir / 'saves'}")
        for candidate in save_paths(data_dir):
            status = summarize(candidate).status
            if status not in ("finished", "left") and "before its game began" not in status:
                try:
                    return open_save(candidate, data_dir)
                except InUse as in_use:
                    refusal = in_use
        raise refusal
    saved = read_saved(path)
    if saved.keys is None:
        raise Failure(f"{path} is an exported record, which has no keys: `replay` shows it")
    if saved.status == "left":
        raise Failure(f"you have left the game in {path}; `join --watch` lets you look on")
    save = SaveFile(path)
    return save, read_saved(path)  # again, now that nobody else can be writing it


def resumed_options(saved: Saved, options: Options, *, keep_level: bool) -> Options:
    """Go on as the game began: with the same bots, and on loopback if it was."""
    for (earlier,) in saved.fields("options", dict):
        bind, level = earlier.get("bind"), earlier.get("level")
        if options.bind is None and isinstance(bind, str) and is_loopback(bind):
            options = replace(options, bind=bind)
        if keep_level and isinstance(level, str):
            options = replace(options, level=read_bot(level))
    return options


async def resume(
    save: SaveFile, saved: Saved, port: int | None, broker: Address | None, desk: Desk
) -> Stage:
    charter, keys, network = saved.charter, saved.keys, desk.network
    assert keys
    desk.show(game=charter.terms.game)
    await desk.load(lambda: compile_game(charter.terms.game))
    from node.session.playing import Playing  # numba is loaded by now

    with explained(saved.path):
        table = stages.new_table(charter, keys)
        told = await in_thread(lambda: list(table.restore(saved.records)))
    channel = Channel(desk, charter.table, Lock(saved.fields("keys", Blob(32), bytes)[0][1]))
    channel.save = save
    save.go_on_from(saved.size)
    if old_port := charter.members[table.node].place.port:
        desk.show(table=short_id(charter.table))
        try:
            network.reserve(old_port if port is None else port)
        except Failure:
            network.reserve(port or 0)
        for (addresses,) in saved.fields("broker", Many((str, int), MAX_HOSTS))[-8:]:
            network.dial(*(Address(*address) for address in addresses))
        if broker:
            await channel.perform(iter([broker_record([broker])]))
            desk.spawn(_reach(desk, broker))
    return Playing(desk, channel, table, [fact for fact in told if isinstance(fact, Fact)])


async def _reach(desk: Desk, broker: Address) -> None:
    """The node there may not be back yet, so a failure is only news."""
    try:
        await desk.network.connect(broker)
    except Failure as failure:
        desk.report(Notice(f"Still trying: {failure}."))
        desk.network.dial(broker)
