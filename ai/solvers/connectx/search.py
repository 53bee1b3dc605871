"""The compiled core: does the side to move score at least a target? Alpha-beta with a null window.

It keeps its own stack, a frame for each ply, so it can stop at any node and go on later. Several threads
may ask the same question. They share the table, and each puts off a move that another is busy with.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from ai.solvers.connectx import bitboards as bits
from ai.solvers.connectx.bitboards import Board, win_score
from ai.solvers.connectx.book import BOOK_PLY, NOT_IN_BOOK, Book, book_score
from ai.solvers.connectx.ordering import Weights, lines_through_cells, open_lines, promise
from ai.solvers.connectx.table import (
    UNBOUNDED,
    Table,
    look_up,
    lower_bound,
    new_table,
    packed,
    store,
    upper_bound,
)
from game.jit import count_bits, lean_kernel, new_records
from game.state import Floats

_FRAME_CELLS = (
    "own",  # the side to move, which has no win at once
    "other",
    "threats",
    "dangers",  # the other side's threats
    "moves",  # those that do not lose at once
    "key",
)
_FRAME_NUMBERS = (
    "target",
    "best",  # in the end a lower bound if it reaches the target, and else an upper bound
    "left",  # children still to try
    "tried",
    "began",  # the count of nodes when it was entered
    "usual_work",  # a running mean of the nodes below this ply, times _MEMORY
)

# Why `resume` has returned.
ANSWERED = 0
PAUSED = 1
WANTS_ADVICE = 2

AS_BEFORE = -1
"""In place of a number of nodes: up to the last limit."""

_UNOPENED = -1
_MEMORY = 16
_NEAR_PLIES = 15
_MIRRORED_PLIES = 14  # later, a position's mirror image seldom comes up
_WORTH_SHARING = 24 * _MEMORY
_LOOK_AROUND_EVERY = 64  # nodes
_PUT_OFF = 1 << 40


class Shared(NamedTuple):
    table: Table
    book: Book
    through: NDArray[Any]
    weights: tuple[Weights, Weights]
    near_plies: int
    """Positions within so many plies of the end of the search go into each thread's own table."""
    busy: NDArray[Any]
    """[thread, ply]: the key of the position that each thread is in."""


class Stack(NamedTuple):
    frames: NDArray[Any]
    children: NDArray[Any]
    cursor: NDArray[Any]
    """The search pauses when its `nodes` reach its `limit`, which another thread may lower."""
    near: Table
    """Small enough for the processor's cache."""


def new_shared(
    board: Board, table: Table, book: Book, threads: int, weights: tuple[Weights, Weights]
) -> Shared:
    busy = new_records((threads, board.size + 2), "", "key", board.words)
    near_plies = min(_NEAR_PLIES, _NEAR_PLIES * 7 // board.columns)
    return Shared(table, book, lines_through_cells(board), weights, near_plies, busy)


def new_stack(board: Board, thread: int) -> Stack:
    plies, words = board.size + 2, board.words
    stack = Stack(
        new_records((plies,), " ".join(_FRAME_NUMBERS), " ".join(_FRAME_CELLS), words),
        new_records((plies, board.columns), "known order", "move threats replies key", words),
        new_records((1,), "thread root ply nodes limit", "", 1),
        new_table(1, words),
    )
    stack.cursor[0].thread = thread
    return stack


@lean_kernel
def _key(board: Board, own: int, filled: int, ply: int) -> int:
    """In each column, the mover's discs and a bit above the top disc."""
    key = own + filled + board.bottom
    image = bits.mirrored(board, key) if ply <= _MIRRORED_PLIES else key
    return image if image < key else key


@lean_kernel
def begin(board: Board, stack: Stack, own: int, other: int, target: int) -> None:
    filled = own | other
    ply = stack.cursor[0].root = stack.cursor[0].ply = count_bits(filled)
    frame = stack.frames[ply]
    frame.own, frame.other, frame.key = own, other, _key(board, own, filled, ply)
    frame.threats, frame.dangers = bits.threats(board, own, filled), bits.threats(board, other, filled)
    frame.moves = bits.safe_moves(board, filled, frame.dangers)
    frame.target, frame.left, frame.began = target, _UNOPENED, stack.cursor[0].nodes
    if frame.threats & bits.playable(board, filled):
        frame.best, frame.left = win_score(board, ply), 0
    elif not frame.moves:
        frame.best, frame.left = -win_score(board, ply + 1), 0


@lean_kernel
def _is_near(board: Board, shared: Shared, ply: int, target: int) -> bool:
    """A high or low target brings the end closer, since a later win does not matter."""
    return board.size - ply - 2 * max(target, 1 - target) <= shared.near_plies


@lean_kernel
def _recall(board: Board, shared: Shared, stack: Stack, ply: int) -> bool:
    """Closes the frame if a table answers its question."""
    frame = stack.frames[ply]
    data = look_up(stack.near if _is_near(board, shared, ply, frame.target) else shared.table, frame.key)
    if lower_bound(data) < frame.target <= upper_bound(data):
        return False
    frame.best, frame.left = lower_bound(data) if lower_bound(data) >= frame.target else upper_bound(data), 0
    return True


@lean_kernel
def _list_children(board: Board, stack: Stack, ply: int) -> int:
    """Returns the highest score that the rules promise at a glance. It stops once that is enough."""
    frame = stack.frames[ply]
    own, other, moves = frame.own, frame.other, frame.moves
    sure, listed = -win_score(board, ply + 3), 0
    while moves and sure < frame.target:
        move = moves & -moves
        moves ^= move
        filled = own | other | move
        child = stack.children[ply, listed]
        listed += 1
        child.move, child.key = move, _key(board, other, filled, ply + 1)
        child.threats = threats = bits.threats(board, own | move, filled)
        child.replies = bits.safe_moves(board, filled, threats)
        if not child.replies:
            return win_score(board, ply + 2)
        sure = max(sure, bits.follow_up_score(board, own | move, other, threats, ply + 1))
    frame.left = listed
    return sure


@lean_kernel
def _open(board: Board, shared: Shared, stack: Stack, ply: int) -> None:
    """Answers the frame's question if that takes no search, and else rates the children that matter."""
    frame = stack.frames[ply]
    frame.left = frame.tried = 0
    frame.best = _list_children(board, stack, ply)
    listed, frame.left = frame.left, 0
    if frame.best >= frame.target or not listed:
        return
    if win_score(board, ply + 4) < frame.target:
        frame.best = win_score(board, ply + 4)
        return
    table = stack.near if _is_near(board, shared, ply + 1, frame.target) else shared.table
    for slot in range(listed):
        child = stack.children[ply, slot]
        child.known = look_up(table, child.key)
    lines = open_lines(board, frame.own, frame.other)
    needed = lines[0] if frame.target > 0 else lines[1]
    if not needed[0] | needed[1] | needed[2] | needed[3]:  # the side that would have to win has no line left
        frame.best = 0
        return
    weights = shared.weights[1] if frame.target > 0 else shared.weights[0]
    for slot in range(listed):
        child = stack.children[ply, slot]
        if ply + 1 == BOOK_PLY and len(shared.book.codes):
            score = book_score(board, shared.book, frame.other, frame.own | child.move)
            child.known = child.known if score == NOT_IN_BOOK else packed(score, score, 0)
        at_least, at_most = -upper_bound(child.known), -lower_bound(child.known)
        if at_least >= frame.target:
            frame.best = at_least
            return
        if at_most < frame.target:
            frame.best = max(frame.best, at_most)
            continue
        child.order = promise(board, shared.through, weights, lines, frame, child)
        stack.children[ply, frame.left] = child
        frame.left += 1


@lean_kernel
def position(stack: Stack) -> tuple[int, int]:
    frame = stack.frames[stack.cursor[0].ply]
    return frame.own, frame.other


@lean_kernel
def advise(board: Board, stack: Stack, bonuses: Floats) -> None:
    """Adds a bonus for its column to the order of each of the cursor's children."""
    ply = stack.cursor[0].ply
    for slot in range(stack.frames[ply].left):
        child = stack.children[ply, slot]
        child.order += bonuses[count_bits(child.move - 1) // board.stride]


@lean_kernel
def _next_child(shared: Shared, stack: Stack, ply: int) -> int:
    frame = stack.frames[ply]
    while True:
        best = 0
        for slot in range(1, frame.left):
            if stack.children[ply, slot].order > stack.children[ply, best].order:
                best = slot
        child = stack.children[ply, best]
        if frame.usual_work < _WORTH_SHARING:
            return best
        taken = False
        for thread in range(len(shared.busy)):
            taken |= thread != stack.cursor[0].thread and shared.busy[thread, ply + 1].key == child.key
        if not (taken and frame.tried and child.order > -_PUT_OFF // 2):
            shared.busy[stack.cursor[0].thread, ply + 1].key = child.key
            return best
        child.order -= _PUT_OFF


@lean_kernel
def _descend(shared: Shared, stack: Stack, ply: int) -> None:
    frame, below, slot = stack.frames[ply], stack.frames[ply + 1], _next_child(shared, stack, ply)
    child = stack.children[ply, slot]
    below.own, below.other, below.key = frame.other, frame.own | child.move, child.key
    below.threats, below.dangers, below.moves = frame.dangers, child.threats, child.replies
    below.threats &= ~child.move
    below.target, below.left, below.began = 1 - frame.target, _UNOPENED, stack.cursor[0].nodes
    frame.left -= 1
    frame.tried += 1
    stack.children[ply, slot] = stack.children[ply, frame.left]


@lean_kernel
def _close(table: Table, frame: Any, nodes: int, shared: bool) -> None:
    work = nodes - frame.began
    lower, upper = (frame.best, UNBOUNDED) if frame.best >= frame.target else (-UNBOUNDED, frame.best)
    store(table, frame.key, lower, upper, work, shared)
    if frame.tried:
        frame.usual_work += work - frame.usual_work // _MEMORY


@lean_kernel
def _wants_advice(frame: Any, advised_work: int) -> bool:
    """A network knows who will win, but not how soon. So it is asked only where the target is near a draw."""
    undecided = frame.best < frame.target and frame.left > 1
    return undecided and -2 <= frame.target <= 3 and frame.usual_work > advised_work * _MEMORY


@lean_kernel
def resume(board: Board, shared: Shared, stack: Stack, nodes: int, advised_work: int) -> tuple[int, int]:
    """For so many more nodes. Returns why it stopped, and the bound if that answers the question.

    It asks for advice at plies whose positions usually take more than `advised_work` nodes.
    """
    cursor = stack.cursor[0]
    if nodes != AS_BEFORE:
        cursor.limit = cursor.nodes + nodes
    ply = cursor.ply
    while True:
        frame = stack.frames[ply]
        if frame.left == _UNOPENED:
            cursor.ply = ply
            if cursor.nodes >= cursor.limit:
                return PAUSED, 0
            cursor.nodes += 1
            if (
                cursor.nodes % _LOOK_AROUND_EVERY == 0
            ):  # another thread may have settled a position on the way
                for above in range(cursor.root, ply):
                    if _recall(board, shared, stack, above):
                        ply = above
                        break
            if ply == cursor.ply and not _recall(board, shared, stack, ply):
                _open(board, shared, stack, ply)
                if _wants_advice(frame, advised_work):
                    return WANTS_ADVICE, 0
        elif frame.left and frame.best < frame.target:
            _descend(shared, stack, ply)
            ply += 1
        else:
            near = _is_near(board, shared, ply, frame.target)
            _close(stack.near if near else shared.table, frame, cursor.nodes, not near)
            if ply == cursor.root:
                return ANSWERED, frame.best
            ply -= 1
            stack.frames[ply].best = max(stack.frames[ply].best, -frame.best)
