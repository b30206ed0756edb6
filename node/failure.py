"""The one kind of error that a person is meant to read."""

from engines.sentences import Explained


class Failure(Explained):
    """Something could not be done. The message is one line that names the cause."""
