"""The way back into a saved game."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ai.levels import read_bot
from node.failure import Failure
from node.net.addresses import Address
from node.net.background import in_thread
from node.saves.format import BadFile
from node.saves.reader import Records, Saved, explained, read_saved
from node.saves.writer import SaveFile
from node.session import stages
from node.session.channel import Channel
from node.session.desk import Desk, Options, Stage
from node.view.events import Notice
from protocol.advert import short_id
from protocol.effects import Fact
from protocol.messages import nodes_in
from protocol.password import Lock
from protocol.table import Table


def open_save(path: Path) -> tuple[SaveFile, Saved]:
    """Lock a save, and read it as far as it is good."""
    saved = read_saved(path, up_to_damage=True)
    if saved.keys is None:
        raise Failure(f"{path} is an exported record, which has no keys: `replay` shows it")
    if saved.status == "left":
        raise Failure(f"you have left the game in {path}; `join --watch` lets you look on")
    save = SaveFile(path)
    return save, read_saved(path, up_to_damage=True)  # again, now that nobody else is writing it


def resumed_options(saved: Records, options: Options, *, keep_level: bool) -> Options:
    """Go on as the game began: with the same bots, on loopback if it was, and no more private."""
    options = replace(options, bind=options.bind or saved.loopback)
    for (earlier,) in saved.fields("options", dict) if keep_level else ():
        with suppress(ValueError):  # a bot that this version lacks gives way to the usual one
            options = replace(options, level=read_bot(str(earlier.get("level"))))
    return options if saved.lock_key else replace(options, password=None)


async def resume(
    save: SaveFile, saved: Saved, port: int | None, broker: Address | None, desk: Desk
) -> Stage:
    charter = saved.charter
    channel = Channel(desk, charter.table, Lock(saved.lock_key))
    channel.save = save
    try:
        desk.show(game=charter.terms.game, rules_version=charter.terms.rules_version)
        await desk.prepare(charter.terms.edition)
        table, past = await in_thread(lambda: _restore(saved))
        if old_port := charter.members[table.node].place.port:
            desk.show(table=short_id(charter.table))
            _reserve(desk, old_port, port)
            for addresses in saved.brokers():
                desk.network.dial(*addresses)
        news = await in_thread(lambda: _take_over(save, saved))
        if old_port and broker:
            await channel.keep(("broker", (broker,)))
            desk.spawn(_reach(desk, broker))
    except BaseException:
        channel.close()
        raise
    from node.session.playing import Playing  # numba is loaded by now

    playing = Playing(desk, channel, table, past, news)
    if table.log.finished and saved.unseen is not None:
        playing.latecomers.go_on_with(saved.unseen)
    return playing


def _take_over(save: SaveFile, saved: Saved) -> list[Notice]:
    """The first change to the file, so that a refused one is untouched. Gives what to tell."""
    news = []
    if saved.damage:
        copy = save.copy_aside()
        rest = ", and the other nodes supply the rest" if len(saved.charter.members) > 1 else ""
        went_on = f"The game goes on from the record before{rest}."
        kept = f"The original is kept as {copy}."
        news.append(Notice(f"{saved.damage}. {went_on} {kept}", alarming=True))
    if not save.is_locked:
        news.append(Notice("This disk has no locks: see that no other nodealer has this save."))
    save.go_on_from(saved.size)
    return news


def _restore(saved: Saved) -> tuple[Table, list[Fact]]:
    from node.saves.records import audit

    assert saved.keys
    with explained(saved.path):
        table = stages.new_table(saved.charter, saved.keys)
        past = [fact for fact in table.restore(saved.records) if isinstance(fact, Fact)]
        others = set(range(len(saved.charter.members))) - {table.node}
        if not {table.heir, *nodes_in(table.reseat.agreed)} <= {None, *others}:
            raise BadFile(f"{saved.path} is damaged: it names a node that cannot be meant")
    if not all(frame in table.log.frames for (frame,) in saved.fields("message", bytes)):
        audit(saved)  # a table passes over what does not fit; unless it was rewound, this says why
    return table, past


def _reserve(desk: Desk, old_port: int, asked: int | None) -> None:
    """The port that is asked for; else the old one, where the others will look, or any."""
    if asked is None:
        with suppress(Failure):
            desk.network.reserve(old_port)
    desk.network.reserve(asked or 0)


async def _reach(desk: Desk, broker: Address) -> None:
    """The node there may not be back yet, so a failure is only news."""
    try:
        await desk.network.connect(broker)
    except Failure as failure:
        desk.report(Notice(f"Still trying: {failure}."))
        desk.network.dial(broker)
