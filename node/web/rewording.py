"""What a page reads in place of a sentence that names a command to type.

An alert needs only its news, as `actions.py` puts its commands beside it as buttons.
"""

from engines.sentences import Sentence


def for_a_page(text: str) -> str:
    if not isinstance(text, Sentence):
        return text
    return _of_a_vote(text) or _of_a_seat(text) or _of_a_table(text) or _of_a_move(text) or text


def _of_a_vote(text: Sentence) -> str | None:
    match text.code, text.arguments:
        case "alert.silent", {"names": names}:
            return Sentence(
                "touch.silent", "No word from {names}. Wait, or let a bot take over.", names=names
            )
        case "alert.vote", {"voter": voter, "names": names}:
            return Sentence(
                "touch.vote", "{voter} votes to go on without {names}.", voter=voter, names=names
            )
        case "alert.vote-waits", {"names": names}:
            return Sentence("touch.vote-waits", "Your vote waits for {names}.", names=names)
        case "alert.voted-against", {"names": names}:
            return Sentence(
                "touch.voted-against",
                "There is a vote to go on without you, by {names}. Move, or write in the chat.",
                names=names,
            )
        case "alert.left-behind" | "alert.left-behind-or-out", {"names": names}:
            return Sentence("table.forked", "{names} went on without you.", names=names)
        case "alert.cheated", {"names": names}:
            return Sentence("touch.cheated", "{names} broke the rules.", names=names)
        case "alert.old-key-cheated", {"name": name}:
            return Sentence("touch.old-key-cheated", "{name}'s old key broke the rules.", name=name)
    return None


def _of_a_seat(text: Sentence) -> str | None:
    match text.code, text.arguments:
        case "lobby.no-seat", _:
            return Sentence("touch.no-seat", "No seat is free for you, so you are watching.")
        case "seat.awaited", {"names": names}:
            return Sentence(
                "touch.awaited", "Waiting for {names} to let you sit down.", names=names
            )
        case "bot.stands-in", {"level": level}:
            return Sentence("touch.stands-in", "A bot ({level}) plays your seat.", level=level)
        case "leave.sure", _:
            return Sentence("touch.leave", "Leave for good, and give your seat to a bot?")
        case "leave.alone" | "leave.not-running", _:
            return Sentence("touch.cannot-leave", "you can leave only while the others are here")
    return None


def _of_a_table(text: Sentence) -> str | None:
    match text.code, text.arguments:
        case "alert.no-host", _:
            return Sentence("touch.no-host", "No word from the host, who may be asleep.")
        case "alert.unfit-deck", _:
            return Sentence("touch.unfit-deck", "Your deck is not for these rules. Choose another.")
        case "lobby.waits", _:
            return Sentence("status.full", "Everyone is here")
        case "lobby.too-few", {"least": least}:
            return Sentence(
                "touch.too-few",
                "the game needs {least} players: wait for a friend, or add a bot",
                least=least,
            )
        case "alert.missed-end", {"names": names}:
            return Sentence(
                "touch.missed-end", "{names} may have missed the end. Stay if you can.", names=names
            )
        case "alert.rematch", {"name": name}:
            return Sentence("touch.rematch", "{name} proposes a rematch.", name=name)
        case "rematch.proposed", {"name": name, "title": title}:
            return Sentence(
                "touch.proposed", "{name} proposes a game of {title}.", name=name, title=title
            )
        case "rematch.other-game", {"game": game}:
            return Sentence(
                "touch.other-game",
                "a game of {game} is proposed already; “Play again” joins it",
                game=game,
            )
        case "web.staying", _:
            return Sentence("touch.staying", "This machine still serves its guests.")
    return None


def _of_a_move(text: Sentence) -> str | None:
    match text.code, text.arguments:
        case "alert.own-request", {"names": names}:
            return Sentence(
                "touch.own-request", "Waiting for {names} to allow your take-back.", names=names
            )
        case "crazy.last-action", _:
            return Sentence("touch.last-action", "this action must be the turn's last roll")
        case "lesson.other-move", _:
            return Sentence(
                "touch.other-move",
                "The rules allow that, but this lesson is after another move. “Hint” shows one.",
            )
        case "lesson.last.text", _:
            return Sentence(
                "touch.first-game",
                "Now for a real game, against a bot. “Hint” suggests a move, and the menu has "
                "take-backs and the rules.",
            )
        case "lesson.lands.spells.3.text", _:
            return Sentence(
                "touch.land-ability",
                "Some lands have an ability. For 4 resource, your Barracks makes a creature "
                "stronger. Hold a finger on a land to see what it can do.",
            )
        case "lesson.suggested", _:
            return Sentence("touch.new", "New to this game? The menu has “How to win”.")
    return None
