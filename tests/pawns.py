"""Hexapawn, a game with captures that exists only here. It joins the program as docs/architecture.md says."""

from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from game import kernels
from game.base import Game, Outcome, Reading
from game.catalog import FAMILIES, load_game, register_game
from game.encoding import Encoding
from game.errors import NotationError
from game.jit import lean_kernel
from game.state import FIRST_WINS, HEADER, RESULT, SIDE, scramble, word
from ui.games.base import GameUi, Picture, RulesCard, pieces_in
from ui.games.catalog import GAME_UIS
from ui.games.foxhounds import CheckeredView

SIZE = 4
CELLS = SIZE * SIZE


class PawnRules(NamedTuple):
    """After the header comes a word for each cell: 0, or 1 + its side.

    An action is CELLS * source + target.
    """

    size: int


@lean_kernel
def target_of(rules, state, source, step):
    """-1 unless the side to move has that move."""
    side = word(state, SIDE)
    target = source + step + rules.size * (1 - 2 * side)
    on_board = 0 <= source % rules.size + step < rules.size and 0 <= target < CELLS
    legal = (
        on_board and state[HEADER + source] == 1 + side and state[HEADER + target] == abs(step) * (2 - side)
    )
    return target if legal else -1


@kernels.list_moves.register(PawnRules)
@lean_kernel
def list_moves(rules, state, moves):
    count = 0
    for source in range(CELLS):
        for step in range(-1, 2):
            target = target_of(rules, state, source, step)
            if target >= 0:
                moves[count] = CELLS * source + target + CELLS * CELLS  # so that no action fits in a byte
                count += 1
    return count


@lean_kernel
def can_move(rules, state):
    for move in range(3 * CELLS):  # noqa: SIM110
        if target_of(rules, state, move // 3, move % 3 - 1) >= 0:
            return True
    return False


@kernels.play.register(PawnRules)
@lean_kernel
def play(rules, state, action):
    side, target = word(state, SIDE), action % CELLS
    state[HEADER + action // CELLS % CELLS], state[HEADER + target], state[SIDE] = 0, 1 + side, 1 - side
    if target // rules.size in (0, rules.size - 1) or not can_move(rules, state):
        state[RESULT] = FIRST_WINS + side


@kernels.key.register(PawnRules)
@lean_kernel
def key(rules, state):
    hashed = np.uint64(0)
    for index in range(len(state)):
        hashed = scramble(hashed, word(state, index))
    return hashed


def planes(_rules, states, count):
    cells = states[:, HEADER:] + 3 * states[:, SIDE, None]
    return (cells[..., None] == np.arange(count)).astype(np.uint8).reshape(-1, SIZE, SIZE, count)


class Pawns(Game):
    family = name = board = "pawns"
    title = board_title = "Pawns"
    sides = ("White", "Black")
    rules = PawnRules(SIZE)
    columns = rows = SIZE
    num_actions, max_moves, max_plies = 2 * CELLS * CELLS, 3 * SIZE + 8, 4 * SIZE + 1
    opening_plies = (0, 1)

    def start(self):
        return np.array([0, 0, *[1] * SIZE, *[0] * (CELLS - 2 * SIZE), *[2] * SIZE], np.uint16)

    def encoding(self, name):
        return Encoding(self, (SIZE, SIZE, 6), planes)

    def read_position(self, text):
        if not (text.isdigit() and len(text) == HEADER + CELLS):
            raise NotationError("that is no position of Pawns")
        return Reading(np.array(list(text), np.uint16))

    def format_position(self, state, actions):
        return "".join(map(str, state))

    def read_move(self, text):
        return int(text, 16)

    def format_move(self, action):
        return f"{action:x}"

    def pieces(self, state):
        return {
            (cell % SIZE, cell // SIZE): int(mark) - 1 for cell, mark in enumerate(state[HEADER:]) if mark
        }

    def move_cells(self, state, action):
        return tuple((cell % SIZE, cell // SIZE) for cell in (action // CELLS % CELLS, action % CELLS))

    def _explain(self, state, winner):
        return Outcome(winner, f"{self.sides[winner]} got through, or left no move.")


@contextmanager
def registered():
    register_game(Pawns)
    card = RulesCard("Capture", "A pawn takes on a slant.", Picture(pieces_in(".o", "x.")))
    GAME_UIS["pawns"] = GameUi(CheckeredView, lambda _game: "Get a pawn through.", [card], (SIZE, SIZE))
    try:
        yield load_game("pawns")
    finally:
        del FAMILIES["pawns"], GAME_UIS["pawns"]
        load_game.cache_clear()
