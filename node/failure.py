"""The one kind of error that a person is meant to read."""


class Failure(Exception):
    """Something could not be done. The message is one line that names the cause."""
