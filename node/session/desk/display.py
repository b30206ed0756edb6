"""What a session shows to its console."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from node.view.events import Changed, Event, Notice, Snapshot


class Display:
    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self.report: Callable[[Event], None] = lambda event: None
        # For when the console has gone, and a full screen has taken its notices with it:
        self.farewell = ""
        self.unfinished: Path | None = None  # the save to go on from

    def show(self, **changes: Any) -> None:
        if (fields := vars(self.snapshot) | changes) != vars(self.snapshot):
            self.snapshot = Snapshot(**fields)
            self.report(Changed())

    def notify(self, text: str, *, alarming: bool = False, rings: bool = False) -> None:
        self.report(Notice(text, alarming, rings))
