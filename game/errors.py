"""Errors that a user can cause and mend. Each message is one line that names the cause."""


class UserError(Exception):
    """Shown to the user as it is, without a traceback."""


class NotationError(UserError):
    """The text is not a game, a position or a move at all."""


class IllegalMoveError(UserError):
    """The move is well formed, but the rules forbid it here."""


class LaterReleaseError(UserError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} is from a later release of Fox & Four, and is left as it is: update to open it"
        )


def quoted(text: object, limit: int = 60) -> str:
    """A user's text as it appears in a message: on one line, and short."""
    text = str(text)
    return repr(text if len(text) <= limit else text[:limit] + "…")
