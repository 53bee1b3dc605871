"""Why a move of Fox and Hounds was wrong: the gap in the line, and the fox's path through it."""

from collections import deque

from ai.coach.coaching import Coaching, Lesson, Reason, Slip
from ai.coach.judgement import Judgement
from game.base import Cell
from game.foxhounds.game import cell_name
from game.foxhounds.rules import DIRECTIONS, FOX, HOUNDS
from game.record import Record
from game.state import SIDE, State

_TRAP_PLIES = 10
_NAMED_STEPS = 4


class FoxAndHoundsCoaching(Coaching):
    course = (
        Lesson("Slip through", (("The fox wins once it is past every hound, " "since they cannot turn back. ") "Find the way."), "SLIP", 2),
        Lesson("Close the trap", ("The hounds win when the fox cannot move. " "An edge or a corner does half of the work."), "TRAP", 2),
        Lesson("Keep the line", (("Four hounds side by side leave no gap. " "Move them up one by one, ") "and finish a rank before you begin the next."), "LINE", 1),
        Lesson("Make them choose", (("As the fox, stand right before the line. " "While it is half moved, ") "a step to the side can threaten two gaps."), "CHOOSE", 3),
        Lesson("Mend the line", ("When the fox presses, the usual order can lose. " "Find the one move that leaves no gap, and go on."), "MEND", 3),
        Lesson("Hold the line", (("This fox knows every trap. Take your time, " "count its ways through before each move, ") "and drive it back."), "a8 b1,d1,f1,h1 f", opponent="perfect", side=HOUNDS),
    )  # fmt: skip

    def threats(self, state: State) -> list[tuple[Cell, int]]:
        """The fox's shortest way past the hounds if they stood still, where there is one."""
        pieces = self.game.pieces(state)
        last_rank = max(1, min(row for (_, row), side in pieces.items() if side == HOUNDS))
        paths, met = deque([cell] for cell, side in pieces.items() if side == FOX), set(pieces)
        while paths:
            column, row = (path := paths.popleft())[-1]
            if row < last_rank:
                return [(cell, FOX) for cell in path[1:]]
            for cell in ((column + files, row + ranks) for files, ranks in DIRECTIONS):
                if cell not in met and min(cell) >= 0 and max(cell) < self.game.rows:
                    met.add(cell)
                    paths.append([*path, cell])
        return []

    def _lost_at_once(self, state: State, action: int) -> Reason:
        if state[SIDE] == FOX:
            cell = self.game.move_cells(state, action)[1]
            return Reason(
                "walked-into-trap", f"It went to {cell_name(cell)}, where one move shuts the fox in.", [cell]
            )
        after = Record(self.game, [action], state).state
        return Reason(
            "opened-gap", "It let the fox win with its next step.", [cell for cell, _ in self.threats(after)]
        )

    def explain(self, slip: Slip) -> Reason:
        fox_moved, thrown = slip.state[SIDE] == FOX, slip.best.result > slip.played.result
        if thrown or (slip.played.result > 0) == fox_moved:
            line = slip.if_best() if fox_moved else slip.if_played()
            if line.outcome and line.outcome.winner == FOX:
                return self._way_through(line, fox_moved, thrown)
        elif fox_moved and (line := slip.if_played()).outcome and len(line.actions) <= _TRAP_PLIES:
            where = " and ".join(map(cell_name, line.outcome.cells))
            sentence = (
                f"It went the wrong way: the hounds shut the fox in at {where} in {len(line.actions) // 2}."
            )
            return Reason("walked-into-trap", sentence, line.outcome.cells)
        elif not fox_moved and (line := slip.if_best()).outcome and len(line.actions) <= _TRAP_PLIES:
            move, moves = self.game.format_move(line.actions[0]), (len(line.actions) + 1) // 2
            return Reason(
                "missed-trap", f"It missed {move}, which shuts the fox in within {moves}.", line.outcome.cells
            )
        return super().explain(slip)

    def _way_through(self, line: Record, fox_moved: bool, thrown: bool) -> Reason:
        """The gap is where the fox first draws level with the rearmost hound."""
        path, gap = [], None
        for ply in range(not fox_moved, len(line.actions), 2):
            path.append(cell := self.game.move_cells(line.states[ply], line.actions[ply])[1])
            hounds = [row for (_, row), side in self.game.pieces(line.states[ply]).items() if side == HOUNDS]
            gap = gap or (cell if cell[1] <= min(hounds) else None)
        named = ", ".join(map(cell_name, path[:_NAMED_STEPS])) + " and on" * (len(path) > _NAMED_STEPS)
        way = (
            f"goes {named}, through {cell_name(gap)}"
            if gap
            else f"goes {named}, until the hounds have no move"
        )
        if fox_moved:
            return Reason(
                "missed-gap", f"It missed {'a' if thrown else 'a shorter'} way through: the fox {way}.", path
            )
        verb = "opens a gap that cannot be closed" if thrown else "widens the gap"
        return Reason("opened-gap", f"It {verb}: the fox {way}.", path)

    def ending(self, record: Record) -> Reason | None:
        outcome = record.outcome
        if outcome and outcome.winner == HOUNDS:
            where = " and ".join(map(cell_name, outcome.cells))
            return Reason(
                "driven-back",
                f"The hounds had closed every way, and drove the fox to {where}.",
                outcome.cells,
            )
        return None

    def theme(self, line: Record, judgement: Judgement) -> str | None:
        if judgement.result <= 0:
            return None
        if len(line.actions) == 1:
            return "win-in-one"
        if line.side_at(0) == FOX:
            return "break-through" if len(line.actions) <= 15 else None
        return "trap" if len(line.actions) <= 9 else "hold-the-line"
