"""Figures in words, the same in the window and on the command line."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ai.coach import Judgement, TurningPoint
    from ai.models.card import Card
    from ai.models.dependents import Dependents
    from ai.players.base import Effort
    from game.base import Game
    from game.record import Record


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    parts = ((hours, "h"), (minutes, "min")) if hours else ((minutes, "min"), (seconds, "s"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def count(number: float) -> str:
    """Short enough for an axis: 950, 12k, 1.2M."""
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if abs(number) >= size:
            return f"{number / size:.3g}{letter}"
    return f"{number:.3g}"


def effort(card: "Card") -> str:
    """A run can keep an earlier model than its latest, and is not credited with what came after."""
    whole = f"{card.games:,} games in {duration(card.seconds)}"
    if card.kept_games >= card.games:
        return whole
    return f"{whole}; kept as it was {f'after {card.kept_games:,}' if card.kept_games else 'at the start'}"


def search_effort(effort: "Effort | None") -> str:
    return plural(effort.simulations, "simulation") if effort else "no search"


def dependents(found: "Dependents") -> str:
    """To follow a sentence about a model that is to be deleted."""
    text = ""
    if names := [run.name for run in found.runs]:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
        text += f" These train against it, and could not be trained more: {listed}."
    if found.games:
        text += f" It plays in {plural(len(found.games), 'saved game')}, which could be reviewed but not played on."
    return text


def turning_point(game: "Game", point: "TurningPoint") -> str:
    loss = "threw away a win" if point.before.result > 0 else "threw away a draw"
    loss = "passed over a win in one" if point.before.plies == 1 else loss
    return f"It {'' if point.exact else 'probably '}{loss}. Better: {game.format_move(point.better)}"


def no_turning_point(record: "Record", judgements: Sequence["Judgement | None"]) -> str:
    if record.conceded:
        return "It was decided off the board"
    sure = all(judgement and judgement.exact for judgement in judgements)
    return "No move changed the result" if sure else "No move seems to have changed the result"


def strength(game: "Game", figures: Mapping[str, float]) -> str:
    if "first_v_random" not in figures:
        return "Not measured."
    first, second = game.sides
    as_first, as_second = figures["first_v_random"], figures["second_v_random"]
    text = f"Beats random {as_first:.0%} as {first}, {as_second:.0%} as {second}."
    if figures.get("proved"):
        return f"{text} Hounds proved unbeatable."
    if "ways_through" in figures:
        return f"{text} Ways through: {figures['ways_through']:,.0f}."
    return f"{text} Mistakes: {figures['mistakes']:.1%}." if "mistakes" in figures else text


def player_title(name: str) -> str:
    titles = {"random": "Random moves", "rules": "Win or block", "mcts": "Tree search", "self": "Itself"}
    titles |= {
        word: word.capitalize() for word in ("beginner", "easy", "medium", "hard", "expert", "perfect")
    }
    return titles.get(name, name.removeprefix("model:"))


def sentence(message: str) -> str:
    """An error's message as the window shows it."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?", "|", ":")) else ".")


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def verdict(game: "Game", winner: int | None) -> str:
    if winner is None:
        return "A draw"
    side = game.sides[winner]
    return f"{side} win" if side.endswith("s") else f"{side} wins"


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def outlook(judgement: "Judgement") -> str:
    """A count is of the winner's own moves."""
    if not judgement.exact:
        return f"about {(judgement.value + 1) / 2:.0%}"
    word = ("loses", "draw", "wins")[1 + judgement.result]
    return f"{word} in {(judgement.plies + 1) // 2}" if judgement.plies and judgement.result else word


def brief_outlook(judgement: "Judgement") -> str:
    if not judgement.exact:
        return f"~{50 * (judgement.value + 1):.0f}"
    count = (judgement.plies + 1) // 2 if judgement.plies and judgement.result else ""
    return f"{'L=W'[1 + judgement.result]}{count}"


def standing(game: "Game", side: int, judgement: "Judgement") -> str:
    """The judgement is as that side sees it."""
    leader = side if judgement.value >= 0 else 1 - side
    if not judgement.exact:
        return f"Estimate: {game.sides[leader]} {(abs(judgement.value) + 1) / 2:.0%}"
    if not judgement.result:
        return "A draw with best play"
    return verdict(game, leader) + (f" in {(judgement.plies + 1) // 2}" if judgement.plies else "")


def seat_title(players: tuple[str, str], side: int) -> str:
    """A name that is no player of ours, such as a Kaggle team's, stays as it is."""
    if players[side] != "human":
        return player_title(players[side])
    return f"Player {side + 1}" if players[0] == players[1] else "You"


def facts(game: "Game", card: "Card") -> str:
    from ai.methods import METHODS

    board = f"{game.title}, any board" if card.any_board else game.board_title
    return f"{board} · {METHODS[card.method].title} · {effort(card)}"
