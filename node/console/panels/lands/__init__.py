"""Five Lands on the screen."""

from engines.lands.board import COLUMNS, LETTERS, ROWS
from engines.lands.commands import KEYWORDS, split_commands
from engines.lands.state import LandsState
from node.console.panels.lands.picking import Picking
from node.console.panels.lands.sidebar import Sidebar
from node.console.panels.lands.tiles import LABEL, Tiles
from node.console.panels.lands.words import Words
from node.console.panels.panel import Panel
from node.console.toolkit.canvas import Canvas

_NARROWEST_TILE, _WIDEST_TILE, _WIDEST_SIDEBAR = 10, 16, 52


class LandsPanel(Panel[LandsState]):
    commands = (
        ("summon wolf c", "summon a card into column c of your home row; also: s wolf c"),
        ("s spider c c4", "summon, and strike the enemy on c4"),
        ("c3 c4", "the creature on c3 moves, attacks, besieges, shoots or mends, as fits"),
        ("shoot c3 c4", "shoot an enemy that you could also attack"),
        ("heal c3", "the creature on c3 heals 1"),
        ("advance", "all that can walk straight ahead do so"),
        ("end", "end your turn; several commands fit on a line: c3 c4 advance end"),
    )

    def draw(self, canvas: Canvas, typed: str) -> None:
        near, picking = self.seat or 0, Picking(self.view, self.seat, typed)
        tile_width = min(_NARROWEST_TILE + (canvas.width - 80) // 10, _WIDEST_TILE)
        tile_height = 3 if canvas.height > 3 * ROWS and tile_width >= 12 else 2
        board_width, height = LABEL + COLUMNS * tile_width + 1, ROWS * tile_height + 1
        side_width = min(canvas.width - board_width, _WIDEST_SIDEBAR)
        left = (canvas.width - board_width - side_width) // 2
        top = max(0, canvas.height - height) // 2
        Tiles(self.view, near, picking, (tile_width, tile_height)).draw(canvas, left, top)
        sidebar = Sidebar(self.view, list(zip(self.names, self.bots, strict=True)), near, picking)
        sidebar.draw(canvas, left + board_width, top, side_width, height)

    def pick(self, typed: str, target: str) -> str:
        picking = Picking(self.view, self.seat, typed)
        return picking.line_after(target) if picking.offers(target) else typed

    def completions(self, typed: str) -> list[str]:
        picking = Picking(self.view, self.seat, typed)
        words = (split_commands(self.view, typed) or [[]])[-1]
        spelt = [KEYWORDS.get(word, word) for word in words[:1]] + words[1:]
        lines = [line.split() for line in (*picking.steps.values(), *picking.starts.values())]
        following = [line[len(spelt)] for line in lines if line[:-1][: len(spelt)] == spelt]
        if not following and picking.slot is not None and words[-1] not in LETTERS:
            following = [line.split()[-1] for line in picking.steps.values()]
        fresh = [line.split()[0] for line in picking.starts.values()]
        return list(dict.fromkeys(following or fresh))

    def spoken(self) -> list[str]:
        return Words(self.view, self.names).position(self.seat or 0)

    def look(self, what: str) -> list[str]:
        return Words(self.view, self.names).look(what)

    def breakdown(self) -> list[tuple[str, list[int]]]:
        return [("lands left", self.view.scores())]


PANEL = LandsPanel
