"""The way back into a saved game."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ai.levels import read_bot
from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import Address
from node.net.background import in_thread
from node.net.network import Network
from node.saves.reader import Records, Saved, explained, read_saved
from node.saves.writer import SaveFile
from node.session.desk import Desk
from node.session.desk.display import Display
from node.session.desk.options import Options
from node.session.machines import PlayersMachine, new_table
from node.session.outcomes import Admission, Restored
from node.session.play.participant import Participant
from node.session.play.watcher import Newcomer
from node.session.reach.channel import Channel
from node.view.events import Notice
from protocol.advert import short_id
from protocol.effects import Fact
from protocol.password import Lock

_NO_LOCKS = Sentence(
    "resume.no-locks", "This disk has no locks: see that no other nodealer has this save."
)


def open_save(path: Path) -> tuple[SaveFile, Saved]:
    """Lock a save, and read it as far as it is good."""
    saved = read_saved(path, up_to_damage=True)
    if saved.keys is None:
        raise Failure(
            Sentence(
                "resume.exported",
                "{path} is an exported record, which has no keys: `replay` shows it",
                path=str(path),
            )
        )
    if saved.status == "left":
        raise Failure(
            Sentence(
                "resume.left",
                "you have left the game in {path}; `join --watch` lets you look on",
                path=str(path),
            )
        )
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
) -> Restored | Admission:
    charter, network, display = saved.charter, desk.lan.network, desk.display
    channel = Channel(network, desk.tasks, charter.table, Lock(saved.lock_key))
    channel.save = save
    try:
        display.show(game=charter.terms.game, rules_version=charter.terms.rules_version)
        await desk.compiler.prepare(charter.terms.edition)
        table, past = await in_thread(lambda: _restore(saved))
        status = table.status()
        if old_port := status.charter.members[status.node].place.port:
            display.show(table=short_id(charter.table))
            _reserve(network, old_port, port)
            for addresses in saved.brokers():
                network.dial(*addresses)
        news = await in_thread(lambda: _take_over(save, saved))
        if old_port and broker:
            await channel.keep(("broker", (broker,)))
            desk.tasks.spawn(_reach(network, display, broker))
    except BaseException:
        channel.close()
        raise
    if saved.joined is not None and not (newcomer := Newcomer(desk, channel, table)).has_seat:
        return Admission(newcomer, past, news)
    player = Participant(desk, channel, table)
    if player.status.log.finished and saved.unseen is not None:
        player.latecomers.go_on_with(player.status, saved.unseen)
    return Restored(player, past, news)


async def arrive(desk: Desk, channel: Channel) -> Admission:
    """A newcomer goes on from its new save, just as it would after a crash."""
    assert channel.save
    path = channel.save.path
    table, _ = await in_thread(lambda: _restore(read_saved(path)))
    return Admission(Newcomer(desk, channel, table), (), ())


def _take_over(save: SaveFile, saved: Saved) -> list[Notice]:
    """The first change to the file, so that a refused one is untouched. Gives what to tell."""
    news = []
    if saved.damage:
        news.append(Notice(_mended(saved, str(save.copy_aside())), alarming=True))
    if not save.is_locked:
        news.append(Notice(_NO_LOCKS))
    save.go_on_from(saved.size)
    return news


def _mended(saved: Saved, copy: str) -> Sentence:
    if len(saved.charter.members) > 1:
        return Sentence(
            "resume.mended-by-others",
            "{damage}. The game goes on from the record before, and the other nodes "
            "supply the rest. The original is kept as {copy}.",
            damage=saved.damage,
            copy=copy,
        )
    return Sentence(
        "resume.mended",
        "{damage}. The game goes on from the record before. The original is kept as {copy}.",
        damage=saved.damage,
        copy=copy,
    )


def _restore(saved: Saved) -> tuple[PlayersMachine, list[Fact]]:
    from node.saves.records import audit  # it loads numba

    assert saved.keys
    with explained(saved.path, saved.charter.terms):
        table = new_table(saved.charter, saved.keys, saved.joined)
        past = [fact for fact in table.restore(saved.records) if isinstance(fact, Fact)]
    saved.fields("message", bytes)  # it refuses one of another shape
    if table.status().passed_over:
        audit(saved)  # unless the log was rewound, this says why
    return table, past


def _reserve(network: Network, old_port: int, asked: int | None) -> None:
    """The port that is asked for; else the old one, where the others will look, or any."""
    if asked is None:
        with suppress(Failure):
            network.reserve(old_port)
    network.reserve(asked or 0)


async def _reach(network: Network, display: Display, broker: Address) -> None:
    """The node there may not be back yet, so a failure is only news."""
    try:
        await network.connect(broker)
    except Failure as failure:
        display.notify(Sentence("resume.still-trying", "Still trying: {why}.", why=failure.reason))
        network.dial(broker)
