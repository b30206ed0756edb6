"""What lasts through all the phases of a session."""

from dataclasses import replace

from node.saves.settings import Settings
from node.session.desk.compiler import Compiler
from node.session.desk.display import Display
from node.session.desk.evening import Evening
from node.session.desk.keyboard import Keyboard
from node.session.desk.lan import Lan
from node.session.desk.options import Options
from node.session.desk.tasks import Tasks


class Desk:
    """A phase gets all of it, and hands each of its parts only what that needs."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.settings = Settings(options.data_dir)
        self.lan = Lan(options.bind)
        self.tasks = Tasks()
        self.display = Display()
        self.evening = Evening(clock=options.clock)
        self.keyboard = Keyboard(person=options.person, closed=options.auto is not None)
        self.compiler = Compiler(self.tasks, self.display)

    def keep_for_rematch(self, name: str, same_game: bool) -> None:
        deck = self.options.deck if same_game else None
        self.options = replace(self.options, name=name, name_is_fixed=False, deck=deck)

    def stop_wanting_a_seat(self) -> None:
        """It is asked for once, and not at all by a node whose save still has it."""
        if self.options.seat:
            self.options = replace(self.options, seat=None)
