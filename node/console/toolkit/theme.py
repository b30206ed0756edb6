"""The named styles. Colours are of middling brightness, to read on dark and light alike."""

STYLES = {
    "title": "bold",
    "dim": "fg:#808080",
    "good": "fg:#00875f",
    "bad": "fg:#d75f5f",
    "warn": "fg:#af8700",
    "accent": "fg:#0087d7",
    "mine": "fg:#0087af",
    "foe": "fg:#d75f00",
    "chat": "fg:#af5fd7",
    "lit": "bold underline",
    "chosen": "bold reverse",
    # These are reversed so that they still stand out where there is no colour.
    "bar": "fg:#005f87 bg:#ffffff reverse",
    "turn": "fg:#00875f bg:#ffffff reverse bold",
    "alert": "fg:#af5f00 bg:#ffffff reverse bold",
    "focus": "fg:#ffd75f bg:#000000 reverse bold nounderline",
}
