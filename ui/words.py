"""Figures in words, the same in the window and on the command line."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ai.models.card import Card
    from game.base import Game

METHODS = {"ddqn": "Double DQN", "alphazero": "AlphaZero", "dqn": "DQN", "q-table": "Q-table"}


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
    return f"{card.games:,} games in {duration(card.seconds)}"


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
    return name.removeprefix("model:") if name.startswith("model:") else titles.get(name, name.capitalize())


def sentence(message: str) -> str:
    """An error's message as the window shows it."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?", "|")) else ".")


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def verdict(game: "Game", winner: int | None) -> str:
    if winner is None:
        return "A draw"
    side = game.sides[winner]
    return f"{side} win" if side.endswith("s") else f"{side} wins"
