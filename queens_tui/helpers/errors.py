"""The one kind of error that users are meant to see."""


class QueensError(ValueError):
    """Bad input or usage. The message is one line that names the cause."""


class WouldReplaceError(QueensError):
    """The file to be written exists, and replacing it was not asked for."""
