"""Finds which game a pasted text is a position of."""

from game.catalog import FAMILIES, load_game
from game.errors import NotationError, UserError, quoted
from game.record import Record


def read_pasted(text: str, beside: str) -> Record:
    """The text can begin with a game's name. Else the game in use is tried first, and then each usual one."""
    if not (words := text.split(maxsplit=1)):
        raise NotationError("there is no text to paste")
    if words[0].lower().partition(":")[0] in FAMILIES:
        return Record.typed(load_game(words[0]), "".join(words[1:]))
    errors = []
    for game in filter(None, (load_game(name).recognise(text) for name in (beside, *FAMILIES))):
        try:
            return Record.typed(game, text)
        except UserError as error:
            errors.append(error)
    raise (
        errors[0]
        if errors
        else NotationError(f"{quoted(text.strip())} is not a position of any of these games")
    )
