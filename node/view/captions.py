"""The state of a table in words, which every front end puts the same way."""

from collections.abc import Sequence

from engines import GAMES
from engines.listing import variants_in
from engines.sentences import Sentence, all_of, series
from node.view.events import Countdown, Hints, LessonView, Sitter, Snapshot

CONNECTION_LOST = Sentence(
    "status.connection-lost", "The connection is lost. Trying again; the game is safe."
)
BOT, YOU = Sentence("role.bot", "bot"), Sentence("role.you", "you")
PRACTICE = Sentence("caption.practice", "practice")
HURRY_SECONDS = 10  # on the clock, from which a person is warned
NONE = Sentence("caption.none", "none")
_NAMED_LEVELS = {
    "easy": Sentence("level.easy", "easy"),
    "normal": Sentence("level.normal", "normal"),
    "hard": Sentence("level.hard", "hard"),
}
YOUR_HAND = Sentence("caption.hand", "Your hand")


def game_title(game: str, variant: str | None = None) -> str:
    """A table or a save may name a game that this version lacks."""
    title = GAMES[game].title if game in GAMES else game
    return aside(title, series(variants_in(variant))) if variant else title


def aside(thing: str, remark: str) -> str:
    return Sentence("caption.aside", "{thing} ({remark})", thing=thing, remark=remark)


def titled(title: str, detail: str) -> str:
    return Sentence("caption.titled", "{title}: {detail}", title=title, detail=detail)


def tally(thing: str, number: int) -> str:
    return Sentence("caption.tally", "{thing} {number}", thing=thing, number=number)


def level_name(level: str) -> str:
    """A bare number would not say what it counts."""
    return (
        Sentence("level.rung", "level {number}", number=level)
        if level.isdigit()
        else bot_name(level)
    )


def bot_name(level: str) -> str:
    return _NAMED_LEVELS.get(level, level)


def deck_name(name: str) -> str:
    """A ready-made deck of ours is shown translated. The name may be a stranger's."""
    return Sentence("deck", name) if name.isalpha() else name


def lesson_heading(lesson: LessonView) -> str:
    return Sentence(
        "lesson.heading",
        "Lesson {number} of {total}: {title}",
        number=lesson.number,
        total=lesson.total,
        title=lesson.title,
    )


def role(sitter: Sitter) -> str:
    if sitter.bot and sitter.level:
        return Sentence("role.bot-level", "bot, {level}", level=level_name(sitter.level))
    if sitter.bot:
        return BOT
    return Sentence("role.away", "away") if sitter.away else Sentence("role.person", "person")


def checked(snapshot: Snapshot) -> str:
    rolls, shuffles = snapshot.rolls, snapshot.shuffles
    return Sentence(
        "result.checked",
        "Checked and found fair: {rolls}, and {shuffles}.",
        rolls=Sentence(
            "result.rolls", "{count} roll or draw", "{count} rolls or draws", count=rolls
        ),
        shuffles=Sentence("result.shuffles", "{count} shuffle", "{count} shuffles", count=shuffles),
    )


def verdict(names: Sequence[str], winners: Sequence[int]) -> str:
    who = all_of(names[seat] for seat in winners)
    if len(winners) > 1:
        return Sentence("result.shared", "{names} share the win!", names=who)
    if winners:
        return Sentence("result.won", "{name} wins!", name=who)
    return Sentence("result.no-winner", "Nobody wins.")


def outcome(snapshot: Snapshot, winners: Sequence[int]) -> str:
    """The verdict, with whatever qualifies it."""
    said = verdict(snapshot.names, winners)
    if resigned := [snapshot.names[seat] for seat in snapshot.resigned]:
        said = Sentence(
            "result.resigned",
            "{names} has resigned. {verdict}",
            "{names} have resigned. {verdict}",
            names=all_of(resigned),
            verdict=said,
            count=len(resigned),
        )
    return aside(said, PRACTICE) if snapshot.is_practice else said


def time_left(clock: Countdown) -> str:
    face = f"{clock.seconds // 60}:{clock.seconds % 60:02}"
    return face if clock.running else aside(face, Sentence("clock.stopped", "stopped"))


def final_scores(names: Sequence[str], scores: Sequence[int]) -> str:
    each = series(map(tally, names, scores))
    return Sentence("result.scores", "Final scores: {scores}.", scores=each)


def score_lines(names: Sequence[str], parts: Sequence[tuple[str, Sequence[int]]]) -> list[str]:
    """A sentence for each player."""
    return [
        labelled(name, series(tally(part, values[seat]) for part, values in parts))
        for seat, name in enumerate(names)
        if parts
    ]


def labelled(label: str, facts: str) -> str:
    return Sentence("caption.labelled", "{label}: {facts}.", label=label, facts=facts)


def hint_lines(hints: Hints) -> list[str]:
    return [
        Sentence("hint.chance", "{move}: about {chance} to win", move=move, chance=f"{chance:.0%}")
        for move, chance in hints.best
    ]


def duration(seconds: float) -> str:
    """In the largest unit that fits, as in "3 minutes"."""
    count = max(0, int(seconds))
    if count >= 86400:
        return Sentence("duration.days", "{count} day", "{count} days", count=count // 86400)
    if count >= 3600:
        return Sentence("duration.hours", "{count} hour", "{count} hours", count=count // 3600)
    if count >= 60:
        return Sentence("duration.minutes", "{count} minute", "{count} minutes", count=count // 60)
    return Sentence("duration.seconds", "{count} second", "{count} seconds", count=count)
