"""What a player asks of the one whose move is due: `nudge`, and `withdraw` for an offer."""

from engines.sentences import Sentence
from node.session.desk.display import Display
from node.session.machines import PlayersMachine
from node.session.play.follower import Follower
from node.session.refusal import Refusal
from protocol.effects import Effects, Nudged

_NO_OFFER = Sentence("withdraw.no-offer", "no offer from your own turn is waiting for an answer")
_WITHDRAWN = Sentence("withdraw.asked", "You withdraw the offer, unless it has been answered.")


class Urging:
    def __init__(self, game: Follower, table: PlayersMachine, display: Display) -> None:
        self._game, self._table, self._notify = game, table, display.notify

    def nudge(self) -> tuple[Effects, str]:
        """With what to say once it is done."""
        mover = self._game.status.log.state.mover
        if mover is None:
            raise Refusal(Sentence("move.none-due", "no move is due now"))
        name, is_bot, *_ = self._game.sitter(mover)
        if is_bot:
            raise Refusal(Sentence("nudge.bot", "{name} is a bot, and needs no nudge", name=name))
        return self._table.nudge(), Sentence("nudge.sent", "You nudge {name}.", name=name)

    def withdraw(self) -> tuple[Effects, str]:
        game, state = self._game, self._game.status.log.state
        is_ours = state.active in game.people and state.mover not in (None, state.active)
        if not (is_ours and game.notation(state.active).refusal()):
            raise Refusal(_NO_OFFER)
        return self._table.withdraw(), _WITHDRAWN

    def hear(self, nudge: Nudged) -> None:
        charter = self._game.charter
        news = Sentence(
            "nudge.heard",
            "{by} nudges you: it is your move, {name}.",
            by=charter.name_of(nudge.by),
            name=charter.names[nudge.seat],
        )
        self._notify(news, rings=True)
