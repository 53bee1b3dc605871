"""Positions in a text: one a line or, for a grid, over several lines."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from game.errors import UserError
from game.state import State

if TYPE_CHECKING:
    from game.base import Game, Reading

MAX_LINE = 4096
_COMMENT = re.compile(r"(^|\s)#.*")


class Entry(NamedTuple):
    line: int
    reading: "Reading"
    state: State


def fields_of(text: str) -> list[str]:
    """In lower case. Spaces round a comma part nothing."""
    return re.sub(r"\s*,\s*", ",", _COMMENT.sub("", text.lower())).split()


class PositionReader:
    """Takes lines as they come. Blank ones and `#` comments are left aside, and an error names its line."""

    def __init__(self, game: "Game") -> None:
        self._game, self._number = game, 0
        self._begun: list[str] = []
        self._first = self._needed = 0

    def read(self, lines: Iterable[str]) -> Iterator[Entry]:
        for line in lines:
            self._number += 1
            if len(line) > MAX_LINE:
                raise UserError(f"line {self._number}: it is longer than the limit of {MAX_LINE} characters")
            if not (line := _COMMENT.sub("", line).strip()):
                yield from self.finish()
                continue
            if not (rows := self._game.lines_in_position(line)):
                continue
            if not self._begun:
                self._first, self._needed = self._number, rows
            self._begun.append(line)
            if len(self._begun) == self._needed:
                yield from self.finish()

    def finish(self) -> Iterator[Entry]:
        """At the end of the text."""
        text, self._begun = "\n".join(self._begun), []
        if text:
            try:
                reading = self._game.read_position(text)
                self._game.check_reachable(state := self._game.reached(reading))
            except UserError as error:
                raise type(error)(f"line {self._first}: {error}") from error
            yield Entry(self._first, reading, state)
