"""The page's own words, which it is sent by their codes. It fills in the {places} itself."""

from engines.sentences import Sentence

WORDS = (
    # The door
    Sentence("page.invites", "{name} invites you to play.", name="{name}"),
    Sentence("page.name", "Your name"),
    Sentence("page.password", "The table's password"),
    Sentence("page.sit", "Sit down"),
    Sentence("page.watch", "Just watch"),
    Sentence("page.return", "Go on as {name}", name="{name}"),
    Sentence("page.again", "Back to my seat"),
    Sentence("page.to-door", "Join the table"),
    # Everywhere
    Sentence("page.offline", "The connection is lost. Trying again; your seat is kept."),
    Sentence("page.opening", "Setting the table"),
    Sentence("page.close", "Close"),
    Sentence("page.menu", "Menu"),
    Sentence("page.rules", "Rules"),
    Sentence("page.language", "Language"),
    Sentence("page.theme", "Colours"),
    Sentence("page.theme-auto", "Automatic"),
    Sentence("page.theme-light", "Light"),
    Sentence("page.theme-dark", "Dark"),
    Sentence(
        "page.trust",
        "Your seat runs on the machine that serves this page, so you trust it with your cards. "
        "The page is plain HTTP: whoever can listen on this network could read it.",
    ),
    Sentence(
        "page.keys",
        "Arrows or Tab go to a piece, and Enter picks it. Esc goes back, and Ctrl+Enter confirms.",
    ),
    Sentence("page.talk", "Log and chat"),
    Sentence("page.say", "Say something"),
    Sentence("page.send", "Send"),
    Sentence("page.whole-log", "Show the whole log"),
    # The lobby
    Sentence("page.invite", "Invite friends"),
    Sentence("page.scan", "Scan to join"),
    Sentence("page.code", "QR code of the table's address"),
    Sentence("page.terminal", "From a terminal:"),
    Sentence("page.level", "The level of {name}", name="{name}"),
    Sentence("page.learn", "Learn to play"),
    Sentence("page.learn-game", "Learn {game}", game="{game}"),
    # The game
    Sentence("page.prompt", "Tap something that is outlined."),
    Sentence("page.back", "Back"),
    Sentence("page.confirm", "Confirm"),
    Sentence("page.hurry", "Faster"),
    Sentence("page.pass", "Pass the device to {name}", name="{name}"),
    Sentence("page.uncover", "I am {name}", name="{name}"),
    # After it
    Sentence("page.result", "Result"),
    Sentence("page.final-board", "Final board"),
    Sentence("page.winner", "winner"),
    Sentence("page.total", "Total"),
    Sentence("page.review", "Review"),
    Sentence("page.review-prompt", "Tap the graph or a move to see the board at that moment."),
    Sentence("page.player", "Player"),
    Sentence("page.earlier", "One move back"),
    Sentence("page.later", "One move on"),
)
