"""The errors that a user is meant to read."""


class DecipherError(Exception):
    """A mistake in the input, with a message that names the cause and the way out."""


class Stopped(Exception):
    """The user stopped the work before it had anything to show."""

    def __init__(self, message: str = "Stopped.") -> None:
        super().__init__(message)
