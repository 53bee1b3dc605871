"""Connect X positions that come without their moves: grids, Kaggle's boards and the UCI data set's rows."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.connectx.rules import Size, completes_line
from game.errors import NotationError, quoted
from game.state import DRAWN, FIRST_WINS, HEADER, ONGOING, RESULT, State

Grid = NDArray[np.int64]
"""[row, column], from the bottom: 0 for an empty cell, 1 for the first player's disc, 2 for the second's."""

_EMPTY = set(".0_-·⚪⚫⬜⬛ ")
_FIRST, _SECOND = set("x1r🔴"), set("o2y🟡")
_MOST_TRIES = 200_000


def cells_in_row(line: str) -> list[str]:
    """Between bars a cell may be blank. Elsewhere spaces, commas and brackets only set the cells apart."""
    line = line.strip().lower().replace("\ufe0f", "")
    if re.fullmatch(r"\|(?: *[^| ]? *\|){3,}", line):
        return [cell.strip() or " " for cell in line.split("|")[1:-1]]
    return list(re.sub(r"[\s,|\[\]]", "", line))


def is_row(line: str) -> bool:
    """Of the marks that people use or, with an empty cell among them, of any two."""
    cells = cells_in_row(line)
    marks = set(cells) - _EMPTY
    lettered = len(marks) <= 2 and len(marks) < len(set(cells)) and not any(map(str.isdigit, marks))
    return len(cells) >= 3 and (marks <= _FIRST | _SECOND or lettered)


def is_decoration(line: str) -> bool:
    """A border, or the columns' numbers or letters set apart, as on a drawn board."""
    cells = line.lower().replace("|", " ").split()
    headings = (
        map(str, range(len(cells))),
        map(str, range(1, 1 + len(cells))),
        "abcdefghijklmnop"[: len(cells)],
    )
    border = re.fullmatch(r"[-=+ ]*[=+][-=+ ]*", line.strip())
    return bool(border) or (len(cells) >= 4 and cells in map(list, headings))


def rows_in(text: str) -> list[list[str]]:
    lines = [line for line in re.split(r"[\r\n/]+|(?<=\]),? *(?=\[)", text) if line.strip()]
    return [cells_in_row(line) for line in lines if not is_decoration(line)]


def from_rows(size: Size, rows: Sequence[Sequence[str]]) -> Grid:
    """Top row first. The mark with more discs began; with as many of each, that is X, Red or 1."""
    if len(widths := {len(row) for row in rows}) > 1:
        raise NotationError(f"the grid's rows differ in length, from {min(widths)} to {max(widths)} cells")
    if (len(rows[0]), len(rows)) != size[:2]:
        raise NotationError(
            f"the grid has {len(rows[0])} columns and {len(rows)} rows, "
            f"and this board has {size.columns} and {size.rows}"
        )
    counts = Counter(cell for row in rows for cell in row if cell not in _EMPTY)
    if len(counts) > 2:
        raise NotationError(f"the grid has more than two marks: {quoted(' '.join(counts))}")
    marks = sorted(counts, key=lambda mark: (mark == "2", -counts[mark], mark not in _FIRST, mark in _SECOND))
    if len(set(counts.values())) < len(counts) and marks[0] not in _FIRST and marks[1] not in _SECOND:
        raise NotationError(
            f"the grid does not show whether {quoted(marks[0])} or {quoted(marks[1])} began: "
            "write X for the first player's discs and O for the second's"
        )
    numbers = {"1": 1, "2": 2} if counts.keys() <= {"1", "2"} else dict(zip(marks, (1, 2), strict=False))
    return np.array([[numbers.get(cell, 0) for cell in row] for row in reversed(rows)])


def from_kaggle(size: Size, cells: Sequence[str]) -> Grid:
    if len(cells) != size.columns * size.rows:
        raise NotationError(
            f"the list has {len(cells)} cells, and a {size.columns} × {size.rows} board has "
            f"{size.columns * size.rows}"
        )
    if wrong := set(cells) - {"0", "1", "2"}:
        raise NotationError(f"a cell of Kaggle's board is 0, 1 or 2, not {quoted(min(wrong))}")
    return np.array(cells).astype(np.int64).reshape(size.rows, size.columns)[::-1]


def from_uci(size: Size, cells: Sequence[str]) -> Grid:
    """Column by column from the bottom, with b for a blank."""
    return from_kaggle(size, [str("bxo".index(cell)) for cell in cells])[::-1].reshape(size.columns, -1).T


def as_text(grid: Grid) -> str:
    return "/".join("".join(".xo"[cell] for cell in row) for row in grid[::-1].tolist())


def grid_of(size: Size, state: State) -> Grid:
    bits = state[HEADER:].astype(np.int64).reshape(2, 1, -1) >> np.arange(size.rows)[:, None] & 1
    return bits[0] + 2 * bits[1]


def unchecked_state(grid: Grid, side: int) -> State:
    bits = 1 << np.arange(len(grid))
    return np.array([side, ONGOING, *bits @ (grid == 1), *bits @ (grid == 2)], np.uint16)


def state_of(size: Size, grid: Grid, first_column: int) -> State:
    """Says what is wrong with a grid that no game can reach."""
    if len(floating := np.argwhere((grid[1:] > 0) & (grid[:-1] == 0))):
        hint = "; the top row comes first" if not grid[0].any() else ""
        raise NotationError(f"a disc in column {floating[0, 1] + first_column} has nothing under it{hint}")
    first, second = (int((grid == mark).sum()) for mark in (1, 2))
    if first - second not in (0, 1):
        raise NotationError(f"Red has {first} discs and Yellow {second}, but they take turns, and Red begins")
    state, last = unchecked_state(grid, first - second), 1 - first + second
    winners = [side for side in (0, 1) if _has_line(size, grid, side)]
    if winners not in ([], [last]):
        who = "both sides have" if len(winners) == 2 else f"{('Red', 'Yellow')[winners[0]]} has"
        raise NotationError(f"{who} {size.in_a_row} in a row, so the game would have ended before")
    if not _can_be_stacked(size, grid, last, bool(winners)):
        ending = " without the game ending sooner" if winners else ""
        raise NotationError(f"no order of moves stacks the discs like this{ending}")
    state[RESULT] = FIRST_WINS + last if winners else DRAWN if grid.all() else ONGOING
    return state


def _has_line(size: Size, grid: Grid, side: int) -> bool:
    """The topmost disc of a line completes it."""
    state, cells = unchecked_state(grid, 0), np.argwhere(grid == side + 1).tolist()
    return any(completes_line(size, state, side, column, 1 << row) for row, column in cells)


def _can_be_stacked(size: Size, grid: Grid, last: int, won: bool) -> bool:
    """Takes the discs off again, by turns. A large grid that this cannot settle soon is let pass."""
    columns = grid.T.tolist()
    met: set[tuple[int, ...]] = set()
    waiting = [(tuple(np.count_nonzero(grid, axis=0).tolist()), last, won)]
    while waiting and len(met) < _MOST_TRIES:
        heights, side, ended = waiting.pop()
        if not any(heights):
            return True
        for column in sorted(range(size.columns), key=heights.__getitem__):
            lower = (*heights[:column], heights[column] - 1, *heights[column + 1 :])
            if heights[column] and columns[column][lower[column]] == side + 1 and lower not in met:
                met.add(lower)
                if not (ended and _has_line(size, grid * (np.arange(size.rows)[:, None] < lower), side)):
                    waiting.append((lower, 1 - side, False))
    return bool(waiting)
