"""Figures in words, the same in the window and on the command line."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ai.coach.judgement import Judgement
    from ai.coach.review import MoveReview, Review
    from ai.models.card import Card
    from ai.models.dependents import Dependents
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


def percent(share: float) -> str:
    return f"{100 * share:.2g}%" if share < 0.0995 else f"{share:.0%}"


def effort(card: "Card") -> str:
    """A run can keep an earlier model than its latest, and is not credited with what came after."""
    whole = f"{card.games:,} {'more ' * bool(card.inherited_games)}games in {duration(card.seconds)}"
    if card.kept_games >= card.games:
        return whole
    return f"{whole}; kept as at {count(card.kept_games) if card.kept_games else 'the start'}"


def search_effort(simulations: int | None) -> str:
    return plural(simulations, "simulation") if simulations else "no search"


def dependents(found: "Dependents") -> str:
    """To follow a sentence about a model that is to be deleted."""
    text = ""
    if names := [run.name for run in found.runs]:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
        text += f" These train against it, and could not be trained more: {listed}."
    if found.games:
        text += (
            f" It plays in {plural(len(found.games), 'saved game')}, "
            "which could be reviewed but not played on."
        )
    return text


def move_title(record: "Record", ply: int) -> str:
    """Of the move that follows so many plies. A move is a turn of each side, as in the list of moves."""
    side, move = record.game.sides[record.side_at(ply)], record.game.format_move(record.actions[ply])
    return f"Move {(ply + record.side_at(0)) // 2 + 1}: {side} played {move}"


def grade(move: "MoveReview") -> str:
    word = {"best": "best move", "good": "good move"}.get(move.grade, move.grade)
    return word.capitalize() if move.exact else f"Probably {'an' if word[0] == 'i' else 'a'} {word}"


def comment(move: "MoveReview") -> str:
    """The reason, and the better move unless that has named it."""
    why = move.reason.sentence if move.reason else ""
    if not move.better or (
        move.reason and move.reason.code.startswith("missed") and move.reason.code != "missed-block"
    ):
        return why
    return f"{why} {'Better was' if move.exact else 'Probably better was'} {move.better}.".strip()


def no_fault(record: "Record", review: "Review") -> str:
    if record.conceded:
        return f"It was decided off the board: {record.conceded.reason}"
    return (
        "Neither side went wrong."
        if all(move.exact for move in review.moves)
        else "No clear mistake was found."
    )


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
    titles = {
        "random": "Random moves",
        "rules": "Win or block",
        "negamax": "Negamax",
        "mcts": "Tree search",
        "self": "Itself",
    }
    titles |= {
        word: word.capitalize() for word in ("beginner", "easy", "medium", "hard", "expert", "perfect")
    }
    if name.lower().startswith("agent:"):
        return PureWindowsPath(name[len("agent:") :]).name  # which knows either kind of slash
    if name.partition(":")[0] == "match-me":
        return "Match me"
    return titles.get(name, name.removeprefix("model:"))


def player_titles(names: Sequence[str]) -> dict[str, str]:
    """Agents' files of one name are told apart by their folders."""
    titles = {name: player_title(name) for name in names}
    shared = Counter(titles.values())
    return {
        name: f"{PureWindowsPath(name).parent.name}/{title}"
        if shared[title] > 1 and name.startswith("agent:")
        else title
        for name, title in titles.items()
    }


def sentence(message: str) -> str:
    """An error's message as the window shows it."""
    first = message.partition(" ")[0]
    if first.removesuffix(":").isalpha():  # and so no file's or model's name
        message = first.capitalize() + message[len(first) :] if first.islower() else message
    return message + ("" if message.endswith((".", "?", "|", ":")) else ".")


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


def seat_title(players: tuple[str, str], side: int, names: tuple[str, str] | None = None) -> str:
    """A name that is no player of ours, such as a Kaggle team's, stays as it is."""
    if players[side] != "human":
        return player_title(players[side])
    if names:
        return names[side]
    return f"Player {side + 1}" if players[0] == players[1] else "You"


def facts(game: "Game", card: "Card") -> str:
    from ai.methods import METHODS

    board = f"{game.title}, any board" if card.any_board else game.board_title
    return f"{board} · {METHODS[card.method].title} · {effort(card)}"
