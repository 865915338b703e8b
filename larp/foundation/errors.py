"""The exceptions with which a service refuses. Pages, the API and commands each present them in their own way."""


class Refused(Exception):
    """The input cannot be accepted. The message names the cause; ``field`` names the form field at fault."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Conflict(Refused):
    """The request is sound, but clashes with how things stand now."""


class Forbidden(Refused):
    """The actor lacks the right."""


class NotFound(Refused):
    """There is no such thing, or the actor may not know that there is."""


class TooOften(Refused):
    """A limit on tries has been reached."""


class Unavailable(Refused):
    """The request is sound, but the server cannot do it for now."""


class DiskFull(Unavailable):
    """There is no room to store it."""
