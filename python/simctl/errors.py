"""The exceptions: one for each kind of error that the library reports."""


class Error(Exception):
    """The base of simctl's own exceptions."""


class BadInputError(Error, ValueError):
    """Something is unreadable, malformed or past a limit, or the game would refuse it."""


class BadFunctionError(BadInputError):
    """A command called a pack's function, which is missing or has a bad line."""


class UnsupportedError(Error):
    """Something is well formed, but needs a rule that simctl does not have."""


class StaleEntityError(Error, LookupError):
    """The entity has been removed or unloaded, or has gone through a portal."""
