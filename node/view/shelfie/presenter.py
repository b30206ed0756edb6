"""What a front end asks of My Shelfie: the position as data and in words, and picking."""

from collections.abc import Collection, Mapping

from engines.seats import read_only_seat
from engines.sentences import Sentence, all_of, series
from engines.shelfie.record import EMPTY
from engines.shelfie.shelf import COLUMNS
from engines.shelfie.state import ShelfieState
from engines.shelfie.words import CELL_NUMBERS, GOALS, TILE_NAMES, cell_name
from engines.terms import Malformed, Move
from node.view.captions import NONE, labelled, tally
from node.view.presenter import Caution, Parts, Presenter
from node.view.shelfie.board import TILES, LivingRoom, living_room
from node.view.shelfie.cautions import cautions
from node.view.shelfie.picking import TilePicking
from node.view.shelfie.pictures import PICTURES
from node.view.shelfie.winning import AIM, ways_to_score
from node.view.tableau import Tableau

_EXAMPLES = {
    "d4 2": Sentence(
        "shelfie.help.one", "take the tile on d4, and drop it into column 2 of your shelf"
    ),
    "d4 d5 d6 2": Sentence(
        "shelfie.help.three", "take up to three in a line; the first that you name lands lowest"
    ),
    "look goals": Sentence(
        "shelfie.help.look", "the common goals; you can also look at your card, a cell or a player"
    ),
}
_UNKNOWN = Sentence(
    "shelfie.look.unknown", "look at scoring, goals, card, bag, a cell such as d4, or a player"
)


class ShelfiePresenter(Presenter[ShelfieState]):
    aim = AIM

    def tableau(self, typed: str) -> Tableau[LivingRoom]:
        picking = TilePicking(self.view, self.seat, typed)
        board = living_room(self.view, picking)
        return Tableau(self.names, self.seat, self.bots, board, picking.picks(), picking.chosen())

    def completions(self, typed: str) -> list[str]:
        whole_words = typed.rpartition(" ")[0]
        words = TilePicking(self.view, self.seat, whole_words).next_words()
        return ["take", *words] if words and not whole_words.strip() else words

    def verbs(self) -> Collection[str]:
        return ("take",)

    def names_to_type(self) -> list[Mapping[str, str]]:
        return [{goal.title: str(goal.title) for goal in GOALS}]

    def examples(self) -> dict[str, str]:
        return dict(_EXAMPLES)

    def spoken(self) -> list[str]:
        lines = self._goals()
        for seat in range(self.view.players):
            lines += self._player(seat)
        return lines + self._board()

    def look(self, what: str) -> list[str]:
        thing = " ".join(what.lower().split())
        if thing in CELL_NUMBERS:
            return [self._cell(CELL_NUMBERS[thing])]
        if thing in ("goal", "goals"):
            return self._goals()
        if thing == "card" and self.seat is not None:
            return self._card(self.seat)
        if thing == "bag":
            tiles = series(map(tally, TILE_NAMES, self.view.record.bag.tolist()))
            return [Sentence("shelfie.look.bag", "In the bag: {tiles}.", tiles=tiles)]
        for goal, picture in zip(GOALS, PICTURES, strict=True):
            if thing in (goal.name, goal.title):
                return [labelled(goal.title, goal.meaning), *map(" ".join, picture)]
        try:
            return self._player(read_only_seat(what, self.names))
        except Malformed:
            raise Malformed(_UNKNOWN) from None

    def how_to_win(self) -> list[str]:
        return [*ways_to_score(self.view), *self._goals()]

    def cautions(self, move: Move) -> list[Caution]:
        return [*super().cautions(move), *cautions(self.view, move)]

    def breakdown(self) -> Parts:
        points = [self.view.points(seat) for seat in range(self.view.players)]
        return [(part, [parts[part] for parts in points]) for part in points[0]]

    def _cell(self, cell: int) -> str:
        name, kind = cell_name(cell), self.view.record.board[cell]
        if kind == EMPTY:
            return Sentence("shelfie.look.empty", "{cell} has no tile.", cell=name)
        tile = TILE_NAMES[kind]
        if cell in self.view.free_cells():
            return Sentence(
                "shelfie.look.free", "{cell} has a {tile}, with a free side.", cell=name, tile=tile
            )
        return Sentence(
            "shelfie.look.enclosed", "{cell} has a {tile}, with no free side.", cell=name, tile=tile
        )

    def _board(self) -> list[str]:
        free = self.view.free_cells()
        tiles = {
            cell: Sentence(
                "shelfie.look.tile", "{cell} {tile}", cell=cell_name(cell), tile=TILES[t]
            )
            for cell, t in enumerate("".join(self.view.board()))
            if t != "."
        }
        kinds = {
            Sentence("shelfie.look.free-tiles", "Free tiles"): free,
            Sentence("shelfie.look.enclosed-tiles", "Enclosed tiles"): sorted({*tiles} - {*free}),
        }
        return [labelled(kind, series(tiles[c] for c in at)) for kind, at in kinds.items() if at]

    def _goals(self) -> list[str]:
        return [
            Sentence(
                "shelfie.look.goal",
                "Common goal {title}: {meaning}. Tokens left: {tokens}.",
                title=GOALS[goal].title,
                meaning=GOALS[goal].meaning,
                tokens=all_of([*map(str, self.view.stack(index))] or [NONE]),
            )
            for index, goal in enumerate(self.view.goals())
        ]

    def _player(self, seat: int) -> list[str]:
        name, points = self.names[seat], self.view.points(seat)
        lines: list[str] = [
            Sentence(
                "shelfie.look.points",
                "{name} has {count} point: {parts}.",
                "{name} has {count} points: {parts}.",
                name=name,
                count=sum(points.values()),
                parts=series(tally(part, value) for part, value in points.items() if value),
            )
            if any(points.values())
            else Sentence("shelfie.look.no-points", "{name} has 0 points.", name=name)
        ]
        rows = self.view.shelf(seat)[::-1]
        lines += [
            Sentence(
                "shelfie.look.column",
                "{name}'s column {column}, from the bottom: {tiles}.",
                name=name,
                column=column + 1,
                tiles=series(TILES[row[column]] for row in rows if row[column] != "."),
            )
            for column in range(COLUMNS)
            if rows[0][column] != "."
        ]
        return lines + self._card(seat)

    def _card(self, seat: int) -> list[str]:
        if (card := self.view.card(seat)) is None:
            return []
        wishes = series(
            Sentence(
                "shelfie.look.wish",
                "{tile} in column {column} at height {level}",
                tile=TILES[letter],
                column=column,
                level=level,
            )
            for level, row in enumerate(reversed(card), 1)
            for column, letter in enumerate(row, 1)
            if letter != "."
        )
        name = self.names[seat]
        return [
            Sentence(
                "shelfie.look.card", "{name}'s personal goal: {tiles}.", name=name, tiles=wishes
            )
        ]
