"""What the coach can say of one game. The base class knows only what is true of any."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ai.coach.judgement import Judgement
from game.base import Cell, Game
from game.foresight import LOSES, WINS, move_outcomes
from game.record import Record
from game.state import NO_MOVE, State

TOO_DEEP = "too-deep"


class Reason(NamedTuple):
    code: str
    sentence: str
    cells: Sequence[Cell] = ()
    """Where to look."""


class Slip(NamedTuple):
    """A move that was worse than another. Both judgements are exact, and as the mover sees them."""

    state: State
    best: Judgement
    played: Judgement
    if_best: Callable[[], Record]
    """Best play from the state to the end of the game. It takes time to find."""
    if_played: Callable[[], Record]
    """The same, but beginning with the move that was played."""


class Lesson(NamedTuple):
    title: str
    text: str
    position: str
    moves: int = 0
    """How many best moves to find. 0: the game is to be won, against `opponent`."""
    opponent: str = ""
    side: int = 0


class Coaching:
    course: Sequence[Lesson] = ()

    def __init__(self, game: Game) -> None:
        self.game = game

    def plain_fault(self, state: State, action: int) -> tuple[Reason, int] | None:
        """What the rules alone show within two plies, and a move without that fault."""
        outcomes = self.outcomes(state)
        if outcomes[action] != WINS and (
            wins := [move for move, outcome in outcomes.items() if outcome == WINS]
        ):
            sentence = f"It passed over a win in one, with {self.game.format_move(wins[0])}."
            return Reason("missed-win", sentence, [self.game.move_cells(state, wins[0])[1]]), wins[0]
        if outcomes[action] == LOSES and (
            safe := [move for move, outcome in outcomes.items() if outcome != LOSES]
        ):
            return self._lost_at_once(state, action), safe[0]
        return None

    def _lost_at_once(self, state: State, action: int) -> Reason:
        return Reason("allowed-win", f"It let {self.game.sides[1 - state[0]]} win at once.")

    def explain(self, slip: Slip) -> Reason:
        if slip.best.result > slip.played.result:
            lost = "a win" if slip.best.result > 0 else "a draw"
            return Reason(TOO_DEEP, f"It gave up {lost}, for a reason too deep to see over the board.")
        pace = "the win slower" if slip.played.result > 0 else "the loss quicker"
        return Reason(TOO_DEEP, f"It kept the result, but made {pace}.")

    def ending(self, record: Record) -> Reason | None:
        """Why the loser's last move, which had no plain fault, could not help."""
        return None

    def threats(self, state: State) -> list[tuple[Cell, int]]:
        """Cells that matter, each with the side that it favours."""
        return []

    def theme(self, line: Record, judgement: Judgement) -> str | None:
        """For a puzzle with that best play, if it makes one."""
        return None

    def outcomes(self, state: State) -> dict[int, int]:
        """By action: see `game.foresight`."""
        game, states = self.game, state[None]
        pairs = zip(
            game.moves(states)[0].tolist(),
            move_outcomes(game.rules, states, game.max_moves)[0].tolist(),
            strict=True,
        )
        return {action: outcome for action, outcome in pairs if action != NO_MOVE}
