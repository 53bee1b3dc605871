"""What an agent is shown of a game, and how it answers. docs/agents.md describes both."""

from typing import Any

from game.base import Game
from game.connectx.rules import landing
from game.episode import kaggle_board
from game.errors import IllegalMoveError
from game.state import NO_MOVE, SIDE, State


class Protocol:
    """For any game: the board as Kaggle gives one, and the legal moves in the game's notation."""

    answer = "a str"
    starter = '''
"""An agent for Fox & Four. The last function in the file is the one that plays."""

import random


def agent(observation, configuration):
    # observation.board is flat, with the top row first: 0 is empty, 1 the first side, 2 the second.
    # observation.mark is your side, and observation.moves lists what you may play.
    return random.choice(observation.moves)
'''

    def __init__(self, game: Game) -> None:
        self.game = game

    def configuration(self) -> dict[str, Any]:
        return {"columns": self.game.columns, "rows": self.game.rows}

    def observation(self, state: State) -> dict[str, Any]:
        game, board = self.game, [0] * (self.game.columns * self.game.rows)
        for (column, row), side in game.pieces(state).items():
            board[(game.rows - 1 - row) * game.columns + column] = 1 + side
        return {"board": board, "mark": 1 + int(state[SIDE]), "moves": list(self._moves(state))}

    def action(self, state: State, answer: object) -> int:
        if (action := self._moves(state).get(str(answer).strip().lower())) is None:
            raise IllegalMoveError("that is not among observation.moves")
        return action

    def _moves(self, state: State) -> dict[str, int]:
        return {self.game.format_move(a): a for a in self.game.moves(state[None])[0].tolist() if a != NO_MOVE}


class KaggleProtocol(Protocol):
    """ConnectX, exactly."""

    answer = "a plain int"
    starter = '''
"""An agent for Kaggle's ConnectX. The last function in the file is the one that plays."""

import random


def wins(board, column, mark, configuration):
    """Whether that player's disc would make a line. The board is flat, with the top row first."""
    columns, rows = configuration.columns, configuration.rows
    row = max(row for row in range(rows) if board[row * columns + column] == 0)

    def run(down, across):
        r, c, count = row + down, column + across, 0
        while 0 <= r < rows and 0 <= c < columns and board[r * columns + c] == mark:
            r, c, count = r + down, c + across, count + 1
        return count

    directions = ((0, 1), (1, 0), (1, 1), (1, -1))
    return any(1 + run(d, a) + run(-d, -a) >= configuration.inarow for d, a in directions)


def agent(observation, configuration):
    """Wins, or blocks, or plays at random. It returns a column from 0, as a plain int."""
    columns = [column for column in range(configuration.columns) if observation.board[column] == 0]
    for mark in (observation.mark, 3 - observation.mark):
        for column in columns:
            if wins(observation.board, column, mark, configuration):
                return column
    return random.choice(columns)
'''

    def configuration(self) -> dict[str, Any]:
        return {**super().configuration(), "inarow": self.game.rules.in_a_row}

    def observation(self, state: State) -> dict[str, Any]:
        board = kaggle_board(self.game, state)
        return {"step": len(board) - board.count(0), "board": board, "mark": 1 + int(state[SIDE])}

    def action(self, state: State, answer: object) -> int:
        column = 0 if answer is None else answer
        if not isinstance(column, int) or not 0 <= column < self.game.columns:
            raise IllegalMoveError(f"a column is an int from 0 to {self.game.columns - 1}")
        if not landing(self.game.rules, state, column):
            raise IllegalMoveError("that column is full")
        return column
