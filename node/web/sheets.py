"""Answers, as the data of what a page lays over its table."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from markdown_it.tree import SyntaxTreeNode

from engines.sentences import Explained, Sentence
from node.view import review as reviews
from node.view.answers import (
    MOST_MOVES,
    answer,
    as_answered,
    help_entry,
    preview,
    seats_to_ask_for,
    setting_for,
)
from node.view.commands import split_command
from node.view.events import Asked, Hints, SettingWord, Snapshot
from node.view.markdown import page_tree
from node.view.presenter import Presenter
from node.view.reel import Reel
from node.view.review import Review, Reviewee
from node.view.tableau import Tableau
from node.web.feed import Feed
from node.web.files import has_board

Markup = str | list["Markup"]  # text, or a tag and what is in it

_TAGS = {
    *("h1", "h2", "h3", "h4", "p", "ul", "ol", "li", "strong", "em", "code", "blockquote", "hr"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}


class SheetChoice(NamedTuple):
    label: str
    line: str
    send: bool  # else it is only put on the line
    chosen: bool = False
    chance: float | None = None
    detail: str = ""


class Sheet(NamedTuple):
    kind: str
    title: str
    lines: Sequence[str] = ()
    choices: Sequence[SheetChoice] = ()
    document: Sequence[Markup] = ()


def hints_sheet(hints: Hints, snapshot: Snapshot) -> Sheet:
    title = Sentence("page.hints", "Best move first, with rough chances of winning")
    choices = [
        SheetChoice(move, move, False, chance=chance, detail=_gist(move, snapshot))
        for move, chance in hints.best
    ]
    return Sheet("hints", title, choices=choices)


def _gist(move: str, snapshot: Snapshot) -> str:
    """For whoever has never typed a move. The turn may have passed since the hint came."""
    try:
        return preview(snapshot, move).lines[0]
    except Explained:
        return ""


def sheet_for(asked: Asked, feed: Feed) -> Sheet:
    """Raises NoAnswer or BadMove."""
    asked = as_answered(asked, feed.snapshot)
    kind, snapshot = asked.command, feed.snapshot
    if kind in get_args(SettingWord):
        setting = setting_for(kind, snapshot)
        if not setting.is_ours:
            return Sheet(kind, setting.title, [setting.value])
        choices = [SheetChoice(c.label, c.line, True, c.is_chosen) for c in setting.choices]
        return Sheet(kind, setting.title, choices=choices)
    if kind == "sit":
        seats = [
            SheetChoice(help_entry(split_command(line)[1], holder), line, True)
            for line, holder in seats_to_ask_for(snapshot)
        ]
        return Sheet(kind, _title(asked), choices=seats)
    lines = answer(asked, snapshot, feed.log, MOST_MOVES)
    if kind == "moves":
        return Sheet(kind, _title(asked), choices=[SheetChoice(m, m, False) for m in sorted(lines)])
    if kind == "rules":
        tree = page_tree("\n".join(lines))
        return Sheet(kind, _title(asked), document=[*map(_markup, tree.children)])
    return look_sheet(lines) if kind == "look" else Sheet(kind, _title(asked), lines)


def look_sheet(lines: Sequence[str]) -> Sheet:
    title, rows = Sentence("web.details", "Details"), "\n".join(filter(_is_aligned, lines))
    prose = [line for line in lines if not _is_aligned(line)]
    return Sheet("look", title, prose, document=[["pre", rows]] if rows else [])


def _is_aligned(line: str) -> bool:
    """A row of a table, which must keep its columns."""
    return not isinstance(line, Sentence) and "  " in line


def _title(asked: Asked) -> str:
    return {
        "help": Sentence("page.help", "Help"),
        "rules": Sentence("page.rules", "Rules"),
        "moves": Sentence("page.moves", "Some moves that you could make"),
        "recap": Sentence("page.recap", "Since your last turn"),
        "sit": Sentence("page.seats", "Pick a seat to ask the players for"),
        "score": Sentence("page.score", "The evening's score"),
        "goal": Sentence("page.goal", "How to win"),
        "board": Sentence("page.board", "Board"),
        "preview": Sentence("page.preview", "Preview {argument}", argument=asked.argument),
    }[asked.command]


def _markup(node: SyntaxTreeNode) -> Markup:
    """Another package's rules may hold HTML, links or pictures. They become text."""
    match node.type:
        case "text" | "html_inline":
            return node.content
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            return ["code", node.content]
        case "fence" | "code_block" | "html_block":
            return ["pre", node.content]
    tag = node.tag if node.tag in _TAGS and not node.hidden else "span"
    return [tag, *map(_markup, node.children)]


def review_fields(review: Review) -> dict[str, Any]:
    return {
        "progress": 1,
        "heading": reviews.chances_heading(review),
        "names": review.names,
        "chances": review.chances,
        "notes": review.notes,
        "you": review.you,
        "players": [
            {"seat": player.seat, "label": player.label, "sections": _sections(player)}
            for player in review.players
        ],
    }


def _sections(player: Reviewee) -> list[dict[str, Any]]:
    mistakes = [(move.number - 1, reviews.mistake_lines(move)) for move in player.worst]
    strokes = [(luck.position, [reviews.stroke_line(luck)]) for luck in player.strokes]
    no_strokes = "" if player.luck is None else reviews.NO_STROKES
    return [
        {
            "heading": heading,
            "remark": "" if moments else remark,
            "moments": [{"position": position, "lines": lines} for position, lines in moments],
        }
        for heading, remark, moments in (
            (reviews.mistakes_heading(player), reviews.NO_MISTAKES, mistakes),
            (reviews.luck_heading(player), no_strokes, strokes),
        )
    ]


def position_fields(reel: Reel) -> dict[str, Any]:
    return {
        "index": reel.index,
        "last": reel.last,
        "place": reel.place(),
        "lines": [*reel.replay.positions[reel.index].lines, *reel.outcome()],
        "game": reel.replay.game,
        "tableau": drawable(reel.replay.game, reel.presenter(), ""),
    }


def drawable(game: str, presenter: Presenter[Any], typed: str) -> Tableau[Any]:
    """A game whose board the page cannot draw is shown from its description and its moves."""
    return presenter.tableau(typed) if has_board(game) else Presenter.tableau(presenter, typed)
