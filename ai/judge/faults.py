"""Sums up what one player does wrong, over any number of reviewed games."""

from collections import Counter
from typing import NamedTuple

from ai.coach.coaching import TOO_DEEP
from ai.coach.review import MoveReview, Review
from game.record import Record

PHASES = ("opening", "middle", "end")
_WORST = 8


class Fault(NamedTuple):
    before: Record
    """The game up to the move."""
    move: MoveReview
    source: str


class Faults:
    """It counts mistakes and blunders. Its memory does not grow with the games."""

    def __init__(self) -> None:
        self.games = self.estimated = 0
        self.moves, self.by_phase, self.by_reason = Counter[str](), Counter[str](), Counter[str]()
        self.worst: list[Fault] = []
        self._accuracy = 0.0

    @property
    def accuracy(self) -> float:
        return self._accuracy / max(1, self.games)

    def add(self, record: Record, review: Review, side: int, source: str = "", first_ply: int = 0) -> None:
        """Moves before `first_ply` were made for the player."""
        self.games, self._accuracy = self.games + 1, self._accuracy + review.accuracy_of(side, first_ply)
        for move in (move for move in review.moves[first_ply:] if move.side == side):
            phase = PHASES[min(len(PHASES) * (move.ply - 1) // record.game.usual_plies, len(PHASES) - 1)]
            self.moves[phase] += 1
            if move.grade in ("mistake", "blunder"):
                self.by_phase[phase] += 1
                self.by_reason[move.reason.code if move.reason else TOO_DEEP] += 1
                self.estimated += not move.exact
                self._rank(Fault(record.up_to(move.ply - 1), move, source))

    def _rank(self, fault: Fault) -> None:
        """The costliest of each reason come first, so that the list shows more than one kind."""
        others = [
            other for other in self.worst if other.before.state.tobytes() != fault.before.state.tobytes()
        ]
        ranked = sorted([*others, fault], key=lambda f: (not f.move.exact, -f.move.cost, f.move.ply))
        seen, places = Counter[object](), list[tuple[bool, int]]()
        for each in ranked:
            seen[code := each.move.reason and each.move.reason.code] += 1
            places.append((seen[code] > 2, len(places)))
        self.worst = [ranked[place] for _, place in sorted(places)[:_WORST]]

    def as_dict(self) -> dict[str, object]:
        return {
            "games": self.games,
            "accuracy": round(self.accuracy, 1),
            "by_phase": {
                phase: {"moves": self.moves[phase], "mistakes": self.by_phase[phase]} for phase in PHASES
            },
            "by_reason": dict(self.by_reason.most_common()),
            "worst": [
                {"position": f.before.position(f.move.ply - 1), "source": f.source, **f.move.as_dict()}
                for f in self.worst
            ],
        }
