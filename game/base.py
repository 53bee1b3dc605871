"""The interface that every player, learner and scene is written against."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game import kernels
from game.encoding import Encoding
from game.errors import IllegalMoveError, UserError
from game.state import (
    DRAWN,
    FIRST_WINS,
    NO_MOVE,
    ONGOING,
    RESULT,
    SIDE,
    Floats,
    Ints,
    Mask,
    Rules,
    State,
    States,
)

Cell: TypeAlias = tuple[int, int]
"""(column, row), counted from the bottom left."""


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    reason: str
    cells: tuple[Cell, ...] = ()
    """Where on the board the game was decided."""


class Reading(NamedTuple):
    """A position as a text gives it."""

    start: State
    actions: Sequence[int] = ()
    """From `start`. They have not been checked against the rules."""
    scores: Sequence[int | None] = ()
    """For each action, if the text has them all."""


class Game(ABC):
    """A two-player game of alternate moves. Its methods take batches and never change their arguments."""

    family: str
    name: str
    board: str
    """Games with the same board differ only in where they start, so one model plays them all."""
    title: str
    board_title: str
    sides: tuple[str, str]
    colours = ((240, 128, 56), (134, 189, 224))
    """Each side's own, wherever it is drawn."""
    checkered = True
    rules: Rules
    columns: int
    rows: int
    num_actions: int
    max_moves: int
    max_plies: int
    pieces_show_the_turn = False
    symmetric = False
    """Whether `mirror` gives a position of the same value, with the actions in reverse order."""
    opening_plies: tuple[int, ...]
    """The plies that may be played at random, to vary a series of games without deciding them."""

    @abstractmethod
    def start(self) -> State: ...

    @property
    def usual_plies(self) -> int:
        """Of a long game."""
        return self.max_plies

    def siblings(self) -> Sequence["Game"]:
        """Every game on this board."""
        return [self]

    def all_starts(self) -> States:
        return np.stack([sibling.start() for sibling in self.siblings()])

    @abstractmethod
    def encoding(self, name: str) -> Encoding: ...

    @abstractmethod
    def read_position(self, text: str) -> Reading:
        """In any notation that the game has. Scores may follow."""

    def parse_position(self, text: str) -> State:
        return self.reached(self.read_position(text))

    def reached(self, reading: Reading) -> State:
        states = reading.start[None]
        for action in reading.actions:
            states = self.step(states, np.array([action]))
        return states[0]

    def check_reachable(self, state: State) -> None:  # noqa: B027
        """Raises NotationError for a position that can be written down, but plainly never comes about."""

    def position_of(self, pieces: Mapping[Cell, int], side: int) -> State:
        """For an editor. Says what is wrong with pieces that no game can have."""
        raise UserError(f"a position of {self.title} cannot be set up")

    def can_hold(self, cell: Cell) -> bool:
        return True

    def lines_in_position(self, line: str) -> int:
        """How many lines the position takes that begins with this one. 0 for a mere border or heading."""
        return 1

    def recognise(self, text: str) -> "Game | None":
        """This game or a variant, if the text looks like one of its positions, even a wrong one."""
        return None

    def counting_from(self, first_column: int) -> "Game":
        """The same game, for a user who gives the first column that number."""
        if first_column != 1:
            raise UserError(f"{self.title} has no numbered columns")
        return self

    @abstractmethod
    def format_position(self, state: State, actions: list[int]) -> str:
        """`actions` led to `state`, from the usual start or from another."""

    @abstractmethod
    def read_move(self, text: str) -> int:
        """The action that the text names, legal or not."""

    @abstractmethod
    def format_move(self, action: int) -> str: ...

    @abstractmethod
    def pieces(self, state: State) -> dict[Cell, int]:
        """The side that holds each occupied cell."""

    @abstractmethod
    def move_cells(self, state: State, action: int) -> tuple[Cell | None, Cell]:
        """Where the piece comes from, if it is on the board already, and where it goes."""

    @abstractmethod
    def _explain(self, state: State, winner: int | None) -> Outcome: ...

    def mirror(self, states: States) -> States:
        raise NotImplementedError(f"{self.name} has no mirror image")

    def advance(self, before: States, after: States) -> Floats:
        """+1 where the first side has stepped towards its goal, -1 where away. For shaped rewards."""
        return np.zeros(len(before), np.float32)

    def legal(self, states: States) -> Mask:
        """[batch, num_actions]"""
        return kernels.legal_masks(self.rules, _rows(states), self.num_actions)

    def moves(self, states: States, pad_with_first: bool = False) -> Ints:
        """[batch, max_moves]: the legal actions in rising order, padded with NO_MOVE or the first."""
        return kernels.move_lists(self.rules, _rows(states), self.max_moves, pad_with_first)

    def step(self, states: States, actions: Ints) -> States:
        after = states.copy()
        illegal = kernels.play_all(self.rules, after, np.ascontiguousarray(actions, np.int64))
        if illegal >= 0:
            action = int(actions[illegal])
            move = self.format_move(action) if 0 <= action < self.num_actions else f"action {action}"
            why = "the game is over" if is_over(states)[illegal] else self._why_illegal(action)
            raise IllegalMoveError(f"move {move} is illegal: {why}")
        return after

    def _why_illegal(self, action: int) -> str:
        return "the side to move cannot play it"

    def children(self, states: States) -> tuple[Ints, Ints, States]:
        """Every legal move of every state: the index of its parent, its action, and where it leads."""
        moves = self.moves(states)
        parents, slots = np.nonzero(moves != NO_MOVE)
        actions = moves[parents, slots]
        return parents, actions, self.step(states[parents], actions)

    def keys(self, states: States) -> NDArray[np.uint64]:
        return kernels.keys(self.rules, _rows(states))

    def random_moves(self, states: States, rng: np.random.Generator) -> Ints:
        moves = self.moves(states)
        slots = rng.integers((moves != NO_MOVE).sum(axis=1))
        return moves[np.arange(len(states)), slots]

    def outcome(self, state: State) -> Outcome | None:
        result = int(state[RESULT])
        if result == ONGOING:
            return None
        return self._explain(state, None if result == DRAWN else result - FIRST_WINS)


def to_move(states: States) -> Ints:
    return states[..., SIDE].astype(np.int64)


def is_over(states: States) -> Mask:
    return states[..., RESULT] != ONGOING


def payoffs(states: States, sides: Ints | int) -> Ints:
    """+1 where the given side has won, -1 where it has lost, else 0."""
    results = states[..., RESULT]
    return (results == FIRST_WINS + sides).astype(np.int64) - (results == FIRST_WINS + 1 - sides)


def _rows(states: States) -> States:
    """Any other memory layout would make Numba compile the kernel again."""
    return np.ascontiguousarray(states)
