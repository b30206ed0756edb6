"""What decided a game, as plain data and in sentences."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engines.sentences import Sentence, all_of, series
from node.view.language import as_json

_STAGES = 5  # at which the graph is read out

NO_MISTAKES = Sentence("review.no-mistakes", "The bot finds no move that was clearly a mistake.")
NO_STROKES = Sentence("review.no-strokes", "No single roll, draw or deal stands out.")


class Judged(NamedTuple):
    step: int  # in the log
    number: int  # in the replay, from 1
    seat: int
    name: str
    text: str
    chance: float  # the mover's, after it
    best: str  # the same move, unless another is clearly better
    best_chance: float


class Stroke(NamedTuple):
    """A roll, draw or deal that mattered."""

    step: int
    position: int  # of the replay, which shows it
    lines: Sequence[str]
    gain: float  # in chances; bad luck is negative


class Reviewee(NamedTuple):
    """Whoever played a seat, or a part of it."""

    seat: int
    name: str
    stands_in: bool  # it is a bot, under the name of a player who resigned or went
    worst: Sequence[Judged]
    luck: float | None  # the gains of all rolls, draws and deals; None if there were none
    luck_margin: float  # two standard errors
    strokes: Sequence[Stroke]

    @property
    def label(self) -> str:
        if self.stands_in:
            return Sentence("review.stand-in", "the bot for {name}", name=self.name)
        return self.name


class Review(NamedTuple):
    title: str
    level: str  # of the bot whose estimates these are
    names: Sequence[str]  # by seat, of all who had it
    chances: Sequence[Sequence[float]]  # by position of the replay, and then by seat
    moves: Sequence[Judged]
    players: Sequence[Reviewee]
    you: int  # among the players
    notes: Sequence[str]


def fields(review: Review) -> dict[str, Any]:
    """For programs."""
    players = [p._replace(worst=())._asdict() | {"worst": _steps(p)} for p in review.players]
    you = review.players[review.you]
    found = review._asdict() | {"players": players, "seat": you.seat, "worst": _steps(you)}
    return dict(as_json(found))


def _steps(player: Reviewee) -> list[int]:
    return [move.step for move in player.worst]


def progress(share: float) -> str:
    return Sentence("review.progress", "Reviewing the game: {share}", share=f"{share:.0%}")


def chances_heading(review: Review) -> str:
    return Sentence(
        "review.chances", "Chances of winning, as the bot {word} estimates them", word=review.level
    )


def mistakes_heading(player: Reviewee) -> str:
    return Sentence("review.mistakes", "The costliest moves of {name}", name=player.label)


def mistake_lines(move: Judged) -> tuple[str, str]:
    best, cost = _points(move.best_chance), _points(move.best_chance - move.chance)
    return (
        Sentence(
            "review.mistake",
            "Move {n} cost {count} point, and left {chance}%: `{move}`",
            "Move {n} cost {count} points, and left {chance}%: `{move}`",
            n=move.number,
            count=cost,
            chance=best - cost,
            move=move.text,
        ),
        Sentence("review.better", "Better, with {chance}%: `{move}`", chance=best, move=move.best),
    )


def luck_heading(player: Reviewee) -> str:
    if player.luck is None:
        return Sentence("review.no-luck", "Luck had no part in it")
    total, margin = f"{_points(player.luck):+}", max(1, _points(player.luck_margin))
    count = abs(_points(player.luck))
    if abs(player.luck) <= player.luck_margin:
        return Sentence(
            "review.even-luck",
            "No clear luck either way: {total} point, give or take {margin}",
            "No clear luck either way: {total} points, give or take {margin}",
            count=count,
            total=total,
            margin=margin,
        )
    return Sentence(
        "review.luck",
        "Luck, and not play: {total} point in all, give or take {margin}",
        "Luck, and not play: {total} points in all, give or take {margin}",
        count=count,
        total=total,
        margin=margin,
    )


def stroke_line(stroke: Stroke) -> str:
    what = stroke.lines[0]
    for line in stroke.lines[1:]:
        what = Sentence("review.and-then", "{a} {b}", a=what, b=line)
    gain = f"{_points(stroke.gain):+}"
    if not stroke.position:
        return Sentence("review.first-stroke", "{gain} at the start: {what}", gain=gain, what=what)
    return Sentence(
        "review.stroke", "{gain} after move {n}: {what}", gain=gain, n=stroke.position, what=what
    )


def spoken(review: Review) -> Iterator[str]:
    """All of it for one player, with the graph read out at a few places."""
    player, last = review.players[review.you], len(review.chances) - 1
    yield Sentence(
        "review.of", "{game}, reviewed for {name}.", game=review.title, name=player.label
    )
    yield from review.notes
    yield _announced(chances_heading(review))
    for position in sorted({round(last * stage / _STAGES) for stage in range(_STAGES + 1)}):
        shares = series(
            Sentence("review.share", "{name} {chance}%", name=name, chance=_points(chance))
            for name, chance in zip(review.names, review.chances[position], strict=True)
        )
        if position:
            yield Sentence("review.after", "After move {n}: {shares}.", n=position, shares=shares)
        else:
            yield Sentence("review.at-first", "At the start: {shares}.", shares=shares)
    yield _announced(mistakes_heading(player))
    yield from [line for move in player.worst for line in mistake_lines(move)] or [NO_MISTAKES]
    yield Sentence("review.stated", "{text}.", text=luck_heading(player))
    yield from map(stroke_line, player.strokes)
    if others := dict.fromkeys(p.name for p in review.players if p.name != player.name):
        yield Sentence("review.others", "You can also review {names}.", names=all_of(others))


def _announced(heading: str) -> str:
    return Sentence("review.heading", "{heading}:", heading=heading)


def _points(chance: float) -> int:
    return round(100 * chance)
