"""The page's own words, which it is sent by their codes. It fills in the {places} itself."""

from engines.sentences import Sentence

TRUST = Sentence(
    "web.trust",
    "Your seat runs on the computer that serves this page, so you trust that computer, and no "
    "other. The page is not encrypted: whoever can listen in on this network could read it.",
)
WORDS = (
    # The door
    Sentence("browser.invites", "{name} invites you to play.", name="{name}"),
    Sentence("browser.name", "Your name"),
    Sentence("browser.password", "The table's password"),
    Sentence("browser.sit", "Sit down"),
    Sentence("browser.watch", "Just watch"),
    Sentence("browser.return", "Go on as {name}", name="{name}"),
    Sentence("browser.again", "Back to my seat"),
    Sentence("browser.to-door", "Join the table"),
    # Everywhere
    Sentence("browser.offline", "The connection is lost. Trying again; your seat is kept."),
    Sentence("browser.opening", "Setting the table"),
    Sentence("browser.close", "Close"),
    Sentence("browser.menu", "Menu"),
    Sentence("browser.rules", "Rules"),
    Sentence("browser.language", "Language"),
    Sentence("browser.theme", "Colours"),
    Sentence("browser.theme-auto", "Automatic"),
    Sentence("browser.theme-light", "Light"),
    Sentence("browser.theme-dark", "Dark"),
    TRUST,
    Sentence(
        "browser.keys",
        "Arrows or Tab go to a piece, and Enter picks it. Esc goes back, and Ctrl+Enter confirms.",
    ),
    Sentence("browser.talk", "Log and chat"),
    Sentence("browser.say", "Say something"),
    Sentence("browser.send", "Send"),
    Sentence("browser.whole-log", "Show the whole log"),
    # The lobby
    Sentence("browser.invite", "Invite friends"),
    Sentence("browser.scan", "Scan to join"),
    Sentence("browser.code", "QR code of the table's address"),
    Sentence("browser.terminal", "From a terminal:"),
    Sentence("browser.level", "The level of {name}", name="{name}"),
    Sentence("browser.learn", "Learn to play"),
    Sentence("browser.learn-game", "Learn {game}", game="{game}"),
    Sentence("browser.to-table", "Back to the table"),
    # The game
    Sentence("browser.prompt", "Tap something that is outlined."),
    Sentence("browser.back", "Back"),
    Sentence("browser.confirm", "Confirm"),
    Sentence("browser.hurry", "Faster"),
    Sentence("browser.pass", "Pass the device to {name}", name="{name}"),
    Sentence("browser.uncover", "I am {name}", name="{name}"),
    # After it
    Sentence("browser.result", "Result"),
    Sentence("browser.final-board", "Final board"),
    Sentence("browser.winner", "winner"),
    Sentence("browser.total", "Total"),
    Sentence("browser.review", "Review"),
    Sentence("browser.review-prompt", "Tap the graph or a move to see the board at that moment."),
    Sentence("browser.player", "Player"),
    Sentence("browser.earlier", "One move back"),
    Sentence("browser.later", "One move on"),
)
