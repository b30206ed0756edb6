"""The board: lands as blocks of colour, and creatures as framed cards."""

from engines.lands.board import COLUMNS, LETTERS, ROWS, cell_name, in_field
from engines.lands.cards import Creature
from engines.lands.position import Site, Unit
from engines.lands.state import LandsState
from node.console.panels.lands.picking import Picking
from node.console.toolkit.canvas import Canvas, fit, pad, width

LABEL = 2  # the columns taken by the rows' numbers
_LAND, _TAPPED_LAND = "fg:#ffffff bg:#005f00", "fg:#ffffff bg:#585858"
_THREATENED_LAND = "fg:#ffffff bg:#af0000"
_ON_SUMMON = ("strike", "draw", "repair")
_NEAR_FRAME, _FAR_FRAME = "┌┐└┘─│", "╔╗╚╝═║"


def badge(card: Creature) -> str:
    """A creature's main ability in up to three cells."""
    badges = {
        "fly": card.flying,
        "bow": card.shot,
        f"tp{card.teleport}": card.teleport,
        f"→{card.swift}": card.swift,
        f"+{card.mend}": card.mend,
        "★": card.abilities(),
    }
    return next((text for text, has in badges.items() if has), "")


def kin_letters(view: LandsState, kin: str) -> str:
    """The shortest start of a kin's name that tells it from the others in this game."""
    kins = {kin for deck in view.decks for land in deck.lands for kin in land.produces}
    starts = (kin[:length] for length in range(1, len(kin)))
    others = kins - {kin}
    return next((start for start in starts if not any(k.startswith(start) for k in others)), kin)


def marked(style: str, target: str, picking: Picking) -> str:
    if target in picking.chosen:
        return f"{style} class:chosen"
    return f"{style} class:lit" if target in picking.lit() else style


class Tiles:
    """Draws the board with the near seat's lands at the bottom, and column a at the left."""

    def __init__(self, view: LandsState, near: int, picking: Picking, size: tuple[int, int]):
        self._view, self._near, self._picking = view, near, picking
        self._width, self._height = size

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        for place in range(ROWS):
            row, y = place if self._near else ROWS - 1 - place, top + place * self._height
            canvas.put(left, y + (self._height - 1) // 2, str(row + 1), "class:dim")
            for column in range(COLUMNS):
                x = left + LABEL + column * self._width
                self._draw_cell(canvas, x, y, row * COLUMNS + column)
        letters = "".join(letter.center(self._width) for letter in LETTERS)
        canvas.put(left + LABEL, top + ROWS * self._height, letters, "class:dim")

    def _draw_cell(self, canvas: Canvas, x: int, y: int, cell: int) -> None:
        name = cell_name(cell)
        if unit := self._view.unit(cell):
            lines, style = self._creature(unit)
        elif in_field(cell):
            lines, style = self._ground(name)
        else:
            lines, style = self._land(self._view.site(cell), bool(self._view.besiegers(cell)))
        target = name if self._picking.offers(name) else None
        if name in self._picking.chosen:
            style += " class:chosen"
        for offset, line in enumerate(lines):
            canvas.put(x, y + offset, line, style, target)
        if name in self._picking.lit():  # only the words are lit: underlined frames are clutter
            offset = (self._height - 1) // 2 if in_field(cell) and not unit else 0
            words = lines[offset].strip(f" {_NEAR_FRAME}{_FAR_FRAME}")
            start = x + lines[offset].index(words)
            canvas.put(start, y + offset, words, marked(style, name, self._picking), target)

    def _ground(self, name: str) -> tuple[list[str], str]:
        lit = name in self._picking.lit()
        lines = [" " * self._width] * self._height
        lines[(self._height - 1) // 2] = (f"[{name}]" if lit else "·").center(self._width)
        return lines, "class:accent" if lit else "class:dim"

    def _creature(self, unit: Unit) -> tuple[list[str], str]:
        card, inside, near = unit.card, self._width - 2, unit.seat == self._near
        corner, corner2, corner3, corner4, edge, side = list(_NEAR_FRAME if near else _FAR_FRAME)

        def along(text: str, end: str = "") -> str:
            text = fit(text, inside - len(end))
            return text + edge * (inside - width(text) - len(end)) + end

        numbers = f"{'▲' if near else '▼'}{card.attack}/{unit.life}"
        top = corner + (along(card.name, edge) + "z" if unit.tapped else along(card.name) + corner2)
        if self._height == 2:
            extra = badge(card) if len(numbers + badge(card)) < inside else ""
            lines = [top, corner3 + along(numbers, extra) + corner4]
        else:
            wounds = f" of {card.life}" if unit.life < card.life else ""
            middle = side + pad(f" {numbers[0]} {numbers[1:]}{wounds}", inside) + side
            lines = [top, middle, corner3 + along(_skills(card, inside)) + corner4]
        colour = "class:mine" if near else "class:foe"
        return lines, "class:dim" if unit.tapped and near else colour

    def _land(self, site: Site, threatened: bool) -> tuple[list[str], str]:
        inside = self._width - 1
        if not site.life:
            lines = ["destroyed".center(inside, "░"), *["░" * inside] * (self._height - 1)]
            return lines, "class:dim"
        kins = site.card.produces.items()
        short = "".join(f"{amount}{kin_letters(self._view, kin)}" for kin, amount in kins)
        name = pad(site.card.name, inside - 2 * site.tapped) + " z" * site.tapped
        if self._height == 2:
            lines = [name, pad(f"♥{site.life} {short}", inside - threatened) + "!" * threatened]
        else:
            output = site.card.output() if width(site.card.output()) <= inside else short
            alarm = "siege!" * threatened
            life = pad(f"♥ {site.life}/{site.card.life}", inside - len(alarm)) + alarm
            lines = [name, pad(output, inside), life]
        return lines, _THREATENED_LAND if threatened else _TAPPED_LAND if site.tapped else _LAND


def _skills(card: Creature, cells: int) -> str:
    """The abilities that still matter once a creature is on the board."""
    lasting = [text for text in card.abilities() if text.split()[0] not in _ON_SUMMON]
    full = ", ".join(lasting)
    short = full.replace("flying", "fly").replace("teleport ", "tp").replace(" range ", " r")
    return full if len(full) <= cells else short
