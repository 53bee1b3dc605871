"""A sensible move on a board of any size at all, for where no model or solver applies."""

import numpy as np

from game.connectx.grids import Grid
from game.connectx.planes import DIRECTIONS

_DECISIVE = 1e12


def sensible_column(grid: Grid, mark: int, in_a_row: int) -> int:
    """It wins, or blocks, or else adds most to both sides' lines without handing over a win."""
    heights, other = np.count_nonzero(grid, axis=0), 3 - mark

    def rating(column: int) -> float:
        row = int(heights[column])
        own, theirs = (_worth(grid, row, column, player, in_a_row) for player in (mark, other))
        hands_over = row + 1 < len(grid) and _worth(grid, row + 1, column, other, in_a_row) >= _DECISIVE
        return (
            4 * own + 2 * theirs - _DECISIVE * hands_over - abs(2 * column + 1 - len(heights)) / len(heights)
        )

    return max(np.flatnonzero(heights < len(grid)).tolist(), key=rating)


def _worth(grid: Grid, row: int, column: int, mark: int, in_a_row: int) -> float:
    """Of the lines through an empty cell that the player could still fill."""
    worth = 0.0
    along = np.arange(1 - min(in_a_row, max(grid.shape)), min(in_a_row, max(grid.shape)))
    for east, north in DIRECTIONS:
        rows, columns = row + north * along, column + east * along
        inside = (rows >= 0) & (rows < grid.shape[0]) & (columns >= 0) & (columns < grid.shape[1])
        cells = grid[rows[inside], columns[inside]]
        if len(cells) >= in_a_row:
            totals = np.cumsum(np.r_[0, np.where(cells == 3 - mark, -in_a_row, cells == mark)])
            discs = totals[in_a_row:] - totals[:-in_a_row]
            if (discs == in_a_row - 1).any():
                return _DECISIVE
            worth += float(np.sum(4.0 ** (discs[discs >= 0] - in_a_row)))
    return 100 * worth
