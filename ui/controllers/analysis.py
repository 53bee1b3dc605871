"""A game and the variations that the user tries in it."""

from game.record import Record


class Variations:
    def __init__(self, record: Record) -> None:
        self.record = record
        """The line on show. It is changed in place."""
        self._lines = [record.actions.copy()]
        """The first is the game itself, and the latest used comes next."""
        record.conceded = None

    @property
    def branch(self) -> int | None:
        """The ply at which the line on show leaves the game."""
        pairs = zip(self.record.actions, self._lines[0], strict=False)
        return next((ply for ply, (own, games) in enumerate(pairs) if own != games), None)

    def tried(self, ply: int) -> list[int]:
        """Every move that has been made after so many plies of the line on show."""
        return list(
            dict.fromkeys(line[ply] for line in self._through(self.record.actions[:ply]) if line[ply:])
        )

    def play(self, ply: int, action: int) -> None:
        """Follows a line that has this move already, and else begins one."""
        wanted = [*self.record.actions[:ply], action]
        if not (known := self._through(wanted)):
            known, extended = [wanted], wanted[:-1]
            if extended in self._lines:
                self._lines[self._lines.index(extended)] = wanted
            else:
                self._lines.insert(1, wanted)
        self._show(known[0])

    def back_to_the_game(self) -> None:
        self._show(self._lines[0])

    def _through(self, actions: list[int]) -> list[list[int]]:
        return [line for line in self._lines if line[: len(actions)] == actions]

    def _show(self, line: list[int]) -> None:
        self.record.rewind(0)
        for action in line:
            self.record.play(action)
