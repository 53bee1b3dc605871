"""Goes through a game: a grade and a reason for each move, and the moments that decided it."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from ai.cancel import NEVER, Cancel
from ai.coach.analyst import Analyst
from ai.coach.coaching import TOO_DEEP, Reason, Slip
from ai.coach.judgement import Judgement
from ai.games.catalog import profile_of
from game.record import Record
from game.state import SIDE, State

GRADES = {"best": 0.0, "good": 0.0, "inaccuracy": 0.06, "mistake": 0.15, "blunder": 0.3}
"""The least cost, in practical chances, of each."""
FAULTS = ("inaccuracy", "mistake", "blunder")

_MOMENTS = 3
_ACCURACY_DECAY = 6
_QUICK_LOSS = 4  # plies, as after a double threat


@dataclass(frozen=True)
class MoveReview:
    ply: int
    """From 1."""
    side: int
    move: str
    grade: str
    cost: float
    """The practical chances that it gave up, from 0 to 1."""
    exact: bool
    """If not, the grade is an estimate."""
    reason: Reason | None = None
    better: str | None = None

    def as_dict(self) -> dict[str, object]:
        fixed = {name: getattr(self, name) for name in ("ply", "move", "grade", "better", "exact")}
        return fixed | {
            "reason": self.reason and self.reason.code,
            "why": self.reason and self.reason.sentence,
        }


@dataclass(frozen=True)
class Review:
    moves: list[MoveReview]
    judgements: list[Judgement]
    """Of every position, for the side to move."""

    @property
    def accuracy(self) -> tuple[float, float]:
        """For each side: 100 if no move cost anything."""
        return self.accuracy_of(0), self.accuracy_of(1)

    def accuracy_of(self, side: int, first_ply: int = 0) -> float:
        scores = [
            math.exp(-_ACCURACY_DECAY * move.cost) for move in self.moves[first_ply:] if move.side == side
        ]
        return round(100 * sum(scores) / len(scores), 1) if scores else 100.0

    @property
    def moments(self) -> list[MoveReview]:
        """The few that decided it, in order.

        The last fault always counts, and so does an ending that had none.
        """
        faults = [move for move in self.moves if move.grade in FAULTS]
        ranked = sorted(faults, key=lambda move: (move is not faults[-1], not _concrete(move), -move.cost))
        chosen = [move for place, move in enumerate(ranked) if place < 2 or move.grade != "inaccuracy"][
            :_MOMENTS
        ]
        if len(chosen) < _MOMENTS and not any(map(_concrete, chosen)):
            chosen += [move for move in self.moves[-2:] if move.reason and move not in chosen]
        return sorted(chosen, key=lambda move: move.ply)

    @property
    def turning_points(self) -> list[MoveReview]:
        """The moves that changed the result."""
        results = [judgement.result for judgement in self.judgements]
        return [move for move in self.moves if move.better and results[move.ply - 1] > -results[move.ply]]


def _concrete(move: MoveReview) -> bool:
    return move.reason is not None and move.reason.code != TOO_DEEP


def review_game(
    record: Record,
    analyst: Analyst | None = None,
    cancel: Cancel = NEVER,
    on_judged: Callable[[int, Judgement], None] = lambda _ply, _judgement: None,
) -> Review:
    analyst = analyst or Analyst(record.game)
    analyst.begin_game()
    judgements = [analyst.judge(record.state, cancel)]
    moves: list[MoveReview] = []
    on_judged(len(record.actions), judgements[0])
    for ply in reversed(
        range(len(record.actions))
    ):  # so that each search finds the next position in its table
        state, action, after = record.states[ply], record.actions[ply], judgements[0]
        judgements.insert(0, best := analyst.judge(state, cancel))
        on_judged(ply, best)
        moves.insert(0, review_move(analyst, state, action, best, after, cancel, ply + 1))
    lost = judgements[-1].result < 0 and judgements[-1].plies == 0 and len(moves) > 1
    if lost and not moves[-2].reason:
        moves[-2] = replace(moves[-2], reason=profile_of(record.game).coaching().ending(record))
    return Review(moves, judgements)


def review_move(
    analyst: Analyst,
    state: State,
    action: int,
    best: Judgement,
    after: Judgement,
    cancel: Cancel = NEVER,
    ply: int = 0,
) -> MoveReview:
    """`best` and `after` are the judgements of the positions on either side of it."""
    game, played = analyst.game, after.before_the_move()
    coaching, exact = profile_of(game).coaching(), best.exact and played.exact
    if not (best.exact or played.exact):  # two moves of one search differ less by chance than two searches do
        played = analyst.estimate(state, action, cancel)
    cost, fault = max(0.0, best.chances - played.chances), coaching.plain_fault(state, action)
    grade = _grade(cost, best, played, exact)
    if fault:
        grade = "mistake" if played.exact and played.result > 0 else "blunder"
    review = MoveReview(ply, int(state[SIDE]), game.format_move(action), grade, cost, exact or bool(fault))
    if grade not in FAULTS:
        return review
    better = analyst.best_move(state, cancel)
    if fault and (fault[0].code == "missed-win" or coaching.plain_fault(state, better)):
        better = fault[1]
    if better == action:  # only an estimate can contradict itself
        return replace(review, grade="good", cost=0.0)

    @functools.cache
    def line(first: int) -> Record:
        record = Record(game, [first], state)
        for reply in analyst.best_line(record.state, cancel).actions:
            record.play(reply)
        return record

    reason = fault[0] if fault else None
    if not fault and (exact or (played.exact and played.result < 0)):
        reason = coaching.explain(Slip(state, best, played, lambda: line(better), lambda: line(action)))
        reason = reason if exact or reason.code.startswith("allowed") else None
    return replace(review, cost=max(cost, GRADES[grade]), reason=reason, better=game.format_move(better))


def _grade(cost: float, best: Judgement, played: Judgement, exact: bool) -> str:
    """By how plain the fault was, which is by how near the end was on either side of it."""
    if not exact:
        cost = cost if cost >= GRADES["mistake"] else 0
    elif played.rank >= best.rank:
        return "best"
    elif played.result < best.result:
        cost = max(cost, GRADES["inaccuracy"])
    elif played.result > 0:
        cost = min(cost / 2, GRADES["mistake"])  # it still wins
    if exact and played.result < 0 and (played.plies or math.inf) <= _QUICK_LOSS:
        cost = max(cost, GRADES["mistake"])
    return next(grade for grade, least in reversed(GRADES.items()) if cost >= least)
