"""Hearts for a front end: a pass that is picked in any order, and the table read aloud."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from engines.bits import members
from engines.sentences import Sentence, all_of, series
from engines.terms import Malformed
from hearts.cards import UNSEEN, WORDS, read_card, words_in
from hearts.notation import BROKEN
from hearts.rules import PASSED, RANKS, SEATS, hand_of
from hearts.state import HeartsState
from node.view.captions import tally
from node.view.presenter import Parts, Presenter
from node.view.tableau import Tableau

_PASSES = {
    "left": Sentence("hearts.stage.left", "pass to the left"),
    "right": Sentence("hearts.stage.right", "pass to the right"),
    "across": Sentence("hearts.stage.across", "pass across"),
}


def stage_of(board: dict[str, Any]) -> str:
    if not board["deal"]:
        return ""
    stage = Sentence("hearts.stage.trick", "trick {n} of {all}", n=board["trick"], all=RANKS)
    stage = stage if board["trick"] else _PASSES[board["pass"]]
    return Sentence("hearts.stage.deal", "Deal {n}, {stage}", n=board["deal"], stage=stage)


class HeartsPresenter(Presenter[HeartsState]):
    def tableau(self, typed: str) -> Tableau[Any]:
        tableau, chosen = super().tableau(typed), self._named(typed)
        if not self._is_passing():
            return tableau._replace(chosen=[*tableau.chosen, *chosen])
        picks = {}
        for word in self._hand():
            # A second pick puts a card back, and a fourth card takes the place of the first.
            cards = (
                [w for w in chosen if w != word] if word in chosen else [*chosen, word][-PASSED:]
            )
            picks[word] = " ".join(["pass", *cards]) + " " * (len(cards) < PASSED)
        outline = tableau.outline and tableau.outline._replace(buttons=())
        return tableau._replace(picks=picks, chosen=chosen, outline=outline)

    def completions(self, typed: str) -> list[str]:
        whole = typed.rpartition(" ")[0]
        if not (self._is_passing() and whole.strip()):
            return super().completions(typed)
        chosen = self._named(whole)
        return [word for word in self._hand() if word not in chosen and len(chosen) < PASSED]

    def verbs(self) -> Collection[str]:
        return {"pass", "play", *WORDS}

    def examples(self) -> dict[str, str]:
        return {
            "pass qs ah 10d": Sentence("hearts.help.pass", "pass three cards"),
            "play 2c": Sentence("hearts.help.play", "play the two of clubs"),
            "2c": Sentence("hearts.help.short", "the same, for short"),
        }

    def spoken(self) -> list[str]:
        table, board = self.view.record, self.notation.describe()
        totals = series(tally(player["name"], player["total"]) for player in board["players"])
        lines: list[str] = [
            Sentence(
                "hearts.spoken.points",
                "{stage}. Points: {totals}.",
                stage=stage_of(board),
                totals=totals,
            )
        ] * bool(table.deal)
        if table.broken:
            lines.append(BROKEN)
        for before in range(table.played % SEATS, 0, -1):
            seat = (table.active - before) % SEATS
            lines.append(
                Sentence(
                    "hearts.spoken.played",
                    "{name} has played {card}.",
                    name=self.names[seat],
                    card=WORDS[table.trick[seat]],
                )
            )
        for player in sorted(board["players"], key=lambda player: UNSEEN not in player["hand"]):
            if known := [word for word in player["hand"] if word != UNSEEN]:
                lines.append(
                    Sentence(
                        "hearts.spoken.holds",
                        "{name} holds {cards}.",
                        name=player["name"],
                        cards=all_of(known),
                    )
                )
        return lines

    def breakdown(self) -> Parts:
        table = self.view.record
        parts: Parts = [
            (Sentence("hearts.score.earlier", "earlier deals"), (-table.total).tolist()),
            (Sentence("hearts.score.last", "last deal"), (-table.points).tolist()),
        ]
        return parts if table.deal > 1 else parts[1:]

    def _is_passing(self) -> bool:
        is_due = self.seat is not None and self.seat == self.view.mover
        return is_due and bool(self.view.record.to_choose)

    def _hand(self) -> list[str]:
        hand = 0 if self.seat is None else hand_of(self.view.record, self.seat)
        return [WORDS[card] for card in members(hand)]

    def _named(self, typed: str) -> list[str]:
        """The cards of the hand that a line has in it."""
        named, hand = [], self._hand()
        for word in words_in(typed):
            with suppress(Malformed):
                named.append(WORDS[read_card(word)])
        return [word for word in dict.fromkeys(named) if word in hand]
