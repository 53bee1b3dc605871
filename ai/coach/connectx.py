"""Why a move of Connect X was wrong: threats, double threats, and who runs out of safe moves."""

from typing import NamedTuple

import numpy as np

from ai.coach.coaching import Coaching, Lesson, Reason, Slip
from ai.coach.judgement import Judgement
from game.base import Cell
from game.connectx.planes import SHORT
from game.foresight import LOSES
from game.record import Record
from game.state import SIDE, State

_WITHIN_SIGHT = 13  # plies of a line that a person can be shown and follow
_SOON = 8  # plies within which a threat must appear for the game to be said to turn on it


class _Finish(NamedTuple):
    """How a line is won."""

    cells: list[Cell]
    """The threats that the loser could not meet."""
    zugzwang: bool


class ConnectXCoaching(Coaching):
    course = (
        Lesson("Win, or block", ((("Before every move, look for your own " "line of four, ") "and then for theirs. ") ("Slanting ones are the easiest to miss. " "Red has one here.")), "1223343445", 1),
        Lesson("Two threats at once", ("One threat can be blocked, and two cannot. " ("Three in a row with both ends open is the " "simplest pair.")), "4455", 2),
        Lesson("One above the other", ("Two threats in one column win as well: " (("the block of the lower one lets you " "play the upper. ") "Look for a move that stacks them.")), "STACK", 2),
        Lesson("Force the play", (("A threat leaves the other side one move, " "so you know where its disc will land. ") "Use that to build a pair of threats."), "FORCE", 3),
        Lesson("Odd and even rows", ((("When the board fills up, Red gets the odd " "rows and Yellow ") "the even ones. ") "So Red wants a threat on row 3 or 5. Make one."), "ODD", 1),
        Lesson("Win by parity", ((("Red has a threat on an odd row. Keep out of " "its column, ") "meet every threat, ") ("and Yellow will run out of safe moves. " "Beat Medium.")), "PARITY", opponent="medium"),
    )  # fmt: skip

    def threats(self, state: State) -> list[tuple[Cell, int]]:
        planes = self.game.encoding("threats").compact(state[None])[0, :, :, SHORT : SHORT + 2]
        return [((column, row), side) for row, column, side in np.argwhere(planes).tolist()]

    def _threats_of(self, state: State, side: int) -> list[Cell]:
        return [cell for cell, owner in self.threats(state) if owner == side]

    def _landings(self, state: State) -> list[Cell]:
        return [self.game.move_cells(state, action)[1] for action in self.outcomes(state)]

    def _lost_at_once(self, state: State, action: int) -> Reason:
        other, landings = 1 - int(state[SIDE]), self._landings(state)
        name, (column, row) = self.game.sides[other], self.game.move_cells(state, action)[1]
        if standing := [
            cell for cell in self._threats_of(state, other) if cell in landings and cell[0] != column
        ]:
            return Reason(
                "missed-block", f"It did not block {name}'s threat in {self._place(standing[0])}.", standing
            )
        sentence = f"It played under {name}'s threat, which {name} could then take."
        return Reason("played-under", sentence, [(column, row + 1)])

    def explain(self, slip: Slip) -> Reason:
        side, move = int(slip.state[SIDE]), self.game.format_move
        could_win = slip.best.result > 0 and (
            slip.played.result <= 0 or (slip.best.plies or 99) <= _WITHIN_SIGHT
        )
        losing = slip.played.result < 0
        if losing and not (could_win and (slip.best.plies or 99) < (slip.played.plies or 99)):
            line = slip.if_played()
            if reason := self._account(line, 1 - side, "allowed", f"It allows {move(line.actions[1])}"):
                return reason
        if could_win:
            line = slip.if_best()
            if reason := self._account(line, side, "missed", f"It missed {move(line.actions[0])}"):
                return reason
        column, row = self.game.move_cells(slip.state, slip.if_played().actions[0])[1]
        if (column, row + 1) in self._threats_of(slip.state, side):
            sentence = f"It played under its own threat, which {self.game.sides[1 - side]} could then block."
            return Reason("spoiled-threat", sentence, [(column, row + 1)])
        return super().explain(slip)

    def _account(self, line: Record, winner: int, verb: str, opening: str) -> Reason | None:
        """Of a line of best play that the winner wins, if a person could follow it."""
        if len(line.actions) < 3 or not line.game.outcome(line.state):
            return None
        finish, (name, loser) = (
            self._finish(line, winner),
            (self.game.sides[side] for side in (winner, 1 - winner)),
        )
        own_moves = (len(line.actions) + 1) // 2
        if finish.zugzwang:
            if finish.cells[0] not in self._threats_of(
                line.states[min(_SOON, len(line.actions) - 2)], winner
            ):
                return None
            has = "has" if finish.cells[0] in self._threats_of(line.states[0], winner) else "gets"
            row = finish.cells[0][1] + 1
            threat = (
                f"{name} {has} a threat in {self._place(finish.cells[0])}, "
                f"on the {('even', 'odd')[row % 2]} row {row}"
            )
            return Reason(
                f"{verb}-parity",
                f"{opening}: {threat}, and {loser} will run out of safe moves.",
                finish.cells,
            )
        if len(line.actions) > _WITHIN_SIGHT + 1:
            return None
        how = "makes" if own_moves == 2 else f"wins in {own_moves}: best play leads to"
        return Reason(
            f"{verb}-double-threat", f"{opening}, which {how} {self._pair(finish.cells)}.", finish.cells
        )

    def _finish(self, line: Record, winner: int) -> _Finish:
        """From the position before the loser's last move."""
        state = line.states[-3]
        threats, landings = self._threats_of(state, winner), self._landings(state)
        if not (open_now := [cell for cell in threats if cell in landings]):
            return _Finish([self.game.move_cells(line.states[-2], line.actions[-1])[1]], True)
        column, row = open_now[0]
        return _Finish(open_now[:2] if open_now[1:] else [(column, row), (column, row + 1)], False)

    def _pair(self, cells: list[Cell]) -> str:
        first, second = (self.game.format_move(column) for column, _ in sorted(cells))
        if first == second:
            return f"two threats, one above the other, in column {first}"
        return f"two threats at once, in columns {first} and {second}"

    def _place(self, cell: Cell) -> str:
        return f"column {self.game.format_move(cell[0])}"

    def ending(self, record: Record) -> Reason | None:
        if len(record.actions) < 3 or set(self.outcomes(record.states[-3]).values()) != {LOSES}:
            return None
        winner = record.side_at(-2)
        finish, (name, loser) = (
            self._finish(record, winner),
            (self.game.sides[side] for side in (winner, 1 - winner)),
        )
        if finish.zugzwang:
            sentence = f"{loser} had run out of safe moves, and had to play under {name}'s threat."
            return Reason("no-safe-move", sentence, finish.cells)
        return Reason("faced-double-threat", f"{name} had {self._pair(finish.cells)}.", finish.cells)

    def theme(self, line: Record, judgement: Judgement) -> str | None:
        if judgement.result <= 0 or (plies := len(line.actions)) > _WITHIN_SIGHT + 2:
            return "only-defence" if judgement.result == 0 else None
        if plies == 1:
            return "win-in-one"
        if self._finish(line, line.side_at(0)).zugzwang:
            return "parity"
        return "double-threat" if plies == 3 else "combination" if plies <= 9 else None
