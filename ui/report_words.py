"""A report on a player in words, the same in the window and on the command line."""

import math
from collections.abc import Iterator

from ai.agents.player import ACT_TIMEOUT, BANK
from ai.judge.faults import PHASES, Fault, Faults
from ai.judge.report import Comparison, Report, Strength
from ai.judge.statistics import LEVEL
from ai.players.levels import LEVELS
from game.base import Game
from ui import words


def place(number: float) -> str:
    names, nearest = [words.player_title(name) for name in LEVELS], round(number)
    if not -0.25 <= number <= len(names) - 0.75:
        return f"below {names[0]}" if number < 0 else f"above {names[-1]}"
    return (
        names[nearest]
        if abs(number - nearest) <= 0.25
        else f"between {names[int(number)]} and {names[int(number) + 1]}"
    )


def strength(side: str, found: Strength) -> str:
    middle, low, high = map(place, (found.place, math.floor(found.low + 0.25), math.ceil(found.high - 0.25)))
    interval = "" if low == high else f" (95% interval: {low} to {high})"
    return f"As {side}, its strength is {'about ' * middle[0].isupper()}{middle}{interval}."


def score_table(game: Game, report: Report) -> list[list[str]]:
    rows = [["Against", *(f"As {side}" for side in game.sides)]]
    for name in LEVELS:
        tallies = (report.tallies[side, name] for side in (0, 1))
        rows.append(
            [
                words.player_title(name),
                *("{:.0%} ({:.0%} to {:.0%})".format(t.score, *t.interval()) for t in tallies),
            ]
        )
    return rows


def findings(game: Game, report: Report) -> Iterator[str]:
    yield (
        f"Scores are over {words.plural(report.tallies[0, 'easy'].games, 'game')} each, "
        "from random first moves."
    )
    yield from (strength(name, report.strength(side)) for side, name in enumerate(game.sides))
    if (clock := report.clock) and clock.moves:
        yield (
            f"A move takes {_time(clock.seconds / clock.moves)} on average and at most "
            f"{_time(clock.longest)}, on this "
            f"computer. Kaggle allows {ACT_TIMEOUT} s, and a bank of {BANK} s a game, "
            "of which it left at least "
            f"{max(0, clock.least_bank):.0f} s."
        )
    for cause, count in report.forfeits.most_common(3):
        yield f"It forfeited {words.plural(count, 'game')}: it {cause}."
    if report.comparison:
        yield compared(report.comparison)


def compared(comparison: Comparison) -> str:
    difference, p_value, games = comparison
    verdict = (
        f"it really is {'stronger' if difference.value > 0 else 'weaker'}"
        if p_value < LEVEL
        else "that could be chance"
    )
    return (
        f"On the same {games} openings, its score differs from the other's by "
        f"{100 * difference.value:+.1f} points "
        f"± {100 * difference.margin:.1f}: {verdict} (p = {p_value:.2g})."
    )


def faults(found: Faults) -> Iterator[str]:
    total = found.by_reason.total()
    guessed = f" The coach had to estimate {found.estimated}." * bool(found.estimated)
    yield (
        f"Accuracy {found.accuracy:.0f}, with {total} mistakes and blunders in "
        f"{words.plural(found.games, 'reviewed game')}.{guessed}"
    )
    if total:
        shares = (
            f"{found.by_phase[phase] / found.moves[phase]:.0%} in the {phase}"
            for phase in PHASES
            if found.moves[phase]
        )
        yield f"Of its moves, they are {', '.join(shares)}."
        yield (
            "By reason: "
            + ", ".join(f"{code} {count}" for code, count in found.by_reason.most_common())
            + "."
        )


def fault(found: Fault) -> str:
    return f"{found.before.game.sides[found.move.side]} played {found.move.move}. {words.comment(found.move)}"


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.2g} ms"
