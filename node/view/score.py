"""The evening's running score, in words."""

from typing import TYPE_CHECKING

from engines.sentences import Sentence, series
from node.view import captions

if TYPE_CHECKING:
    from protocol.lobby.score import Score


def score_lines(score: "Score | None") -> list[str]:
    if not (score and score.games):
        return [Sentence("score.none", "No game has been finished yet this evening.")]
    heading = Sentence(
        "score.heading", "After {count} game:", "After {count} games:", count=score.games
    )
    return [
        heading,
        *(
            Sentence(
                "score.player",
                "{name}: {count} win in {played}",
                "{name}: {count} wins in {played}",
                name=name,
                count=wins,
                played=played,
            )
            for name, wins, played in score.players
        ),
    ]


def score_in_brief(score: "Score | None") -> str:
    """Empty before the first game has ended."""
    if not (score and score.games):
        return ""
    return Sentence(
        "score.brief",
        "Wins after {count} game: {wins}.",
        "Wins after {count} games: {wins}.",
        count=score.games,
        wins=series(captions.tally(name, wins) for name, wins, _ in score.players),
    )
