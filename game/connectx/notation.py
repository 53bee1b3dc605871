"""Reads a Connect X position in whichever notation it comes."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.base import Reading
from game.connectx import grids
from game.errors import NotationError, UserError, quoted
from game.lines import fields_of

if TYPE_CHECKING:
    from game.connectx.game import ConnectX

_LINK = re.compile(r"[?&]pos=([^&#\s]*)")
_KAGGLE = re.compile(r"""^(?:\{.*["']board["']\s*:\s*)?\[([^][]*)\](?:.*\}|,?)$""", re.DOTALL)
_UCI = re.compile(r"((?:[bxo],){8,}[bxo])(?:,(?:win|loss|draw))?")
_LETTERS = re.compile(r"(?:[a-p](?:\d\d?)?[ ,]*)+")
_NUMBER = re.compile(r"-|[-+]?\d+(\.\d+)?")


def read(game: "ConnectX", text: str) -> Reading:
    text, fields = text.strip(), fields_of(text) or ["-"]
    if link := _LINK.search(text):
        return Reading(game.start(), _columns(game.counting_from(1), link[1].replace("%2C", ",") or "-"))
    if board := _KAGGLE.match(text):
        return _kaggles(game, board[1], text)
    if text.startswith("{"):
        raise NotationError(f"{quoted(text)} has no flat list named board")
    if uci := _UCI.fullmatch(fields[0]):
        return Reading(game.state_of(grids.from_uci(game.rules, uci[1].split(","))))
    if len(rows := grids.rows_in(text if "/" not in fields[0] else fields[0])) > 1 and not _is_link(text):
        scores = _scores(game, fields[1:] if "/" in fields[0] else [], text)
        return Reading(game.state_of(grids.from_rows(game.rules, rows)), (), scores)
    if _LETTERS.fullmatch(letters := " ".join(fields)):
        return Reading(game.start(), _lettered(game, letters))
    if (
        len(cells := re.split(r"[\s,]+", text)) == game.max_plies
        and "0" in cells
        and set(cells) <= set("012")
    ):
        return _unbracketed(game, cells, text)
    if _is_link(text):
        raise NotationError(f"the link {quoted(text)} has no position: it lacks ?pos=")
    if grids.is_row(text) and not text[0].isdigit():
        return Reading(game.state_of(grids.from_rows(game.rules, rows)))
    actions = _columns(game, fields[0])
    if len(actions) == 1 and fields[1:] and all(map(game.is_column, fields[1:])):
        raise NotationError(
            f"{quoted(text)} could be moves, or one move and its score: "
            "leave out the spaces between moves, or use commas"
        )
    return Reading(game.start(), actions, _scores(game, fields[1:], text))


def looks_like_one(text: str) -> bool:
    tidy = " ".join(fields_of(text))
    begins = re.match(r"[-\d[{]|https?:", tidy) or _LINK.search(text) or _UCI.match(tidy)
    return bool(
        begins
        or (_LETTERS.fullmatch(tidy) and not ("," in tidy and " " in tidy))
        or any(map(grids.is_row, re.split("[\r\n/]", text)))
    )


def lines_in_position(game: "ConnectX", line: str) -> int:
    """A row of digits begins a grid only if it cannot be read as anything else."""
    if grids.is_decoration(line) and (not line[0].isalnum() or len(line.split()) == game.columns):
        return 0
    if "/" in line or not grids.is_row(line) or len(grids.cells_in_row(line)) != game.columns:
        return 1
    try:
        game.parse_position(line)
    except UserError:
        return 1 if set(line) <= set("12 ") else game.rows
    return 1


def _is_link(text: str) -> bool:
    return "://" in text


def _columns(game: "ConnectX", field: str) -> list[int]:
    if field == "-":
        return []
    columns = field.split(",") if not game.has_one_digit_columns or "," in field else list(field)
    if len(columns) > game.max_plies:
        raise NotationError(f"{quoted(field)} has more moves than the board has cells")
    return [game.read_move(column) for column in columns]


def _scores(game: "ConnectX", fields: Sequence[str], text: str) -> list[int | None]:
    """Solvers print a score, perhaps with their nodes and time, or a score for each column, or both."""
    if word := next((field for field in fields if not _NUMBER.fullmatch(field)), None):
        raise NotationError(f"{quoted(word)} follows the position, and is no score")
    too_high = (
        fields and len(fields) <= 3 and fields[0] != "-" and abs(float(fields[0])) > game.max_plies / 2 + 1
    )
    if too_high or len(fields) not in (0, 1, 2, 3, game.columns, 1 + game.columns):
        raise NotationError(f"{quoted(text)} has spaces between its moves: leave them out, or use commas")
    if len(fields) != 1 + game.columns:
        return []
    return [None if field == "-" else int(float(field)) for field in fields[1:]]


def _lettered(game: "ConnectX", text: str) -> list[int]:
    """As in `d1 d2 e1`. A row may be left out, and must be right where it is given."""
    actions: list[int] = []
    for letter, row in re.findall(r"([a-p])(\d*)", text):
        if (column := ord(letter) - ord("a")) >= game.columns:
            raise NotationError(
                f"{quoted(letter)} is not a column from a to {chr(ord('a') + game.columns - 1)}"
            )
        actions.append(column)
        if row and int(row) != actions.count(column):
            lands = f"{letter}{actions.count(column)}"
            raise NotationError(f"move {len(actions)} is {letter}{row}, but that disc would land on {lands}")
    return actions


def _kaggles(game: "ConnectX", cells: str, text: str) -> Reading:
    """With Cnudde's scores, if it has them."""
    state = game.state_of(grids.from_kaggle(game.rules, re.findall(r"[^\s,]+", cells)))
    if (mark := re.search(r"""["']mark["']\s*:\s*(\d+)""", text)) and int(mark[1]) != 1 + state[0]:
        raise NotationError(f"its mark is {mark[1]}, but by the discs it is player {1 + state[0]}'s turn")
    scores = re.search(r'"move score"\s*:\s*\[([-\d\s,]*)\]', text)
    numbers = [int(number) for number in re.findall(r"-?\d+", scores[1])] if scores else []
    return Reading(state, (), numbers if len(numbers) == game.columns else ())


def _unbracketed(game: "ConnectX", cells: Sequence[str], text: str) -> Reading:
    if game.first_column == 0 and game.columns == 3:
        raise NotationError(
            f"{quoted(text)} could be moves or cells: put cells in brackets, and moves without commas"
        )
    return Reading(game.state_of(grids.from_kaggle(game.rules, cells)))
