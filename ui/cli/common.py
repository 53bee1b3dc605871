"""What several commands share: their options, their input and their output."""

import codecs
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from game.errors import UserError

if TYPE_CHECKING:
    from game.base import Game
    from game.state import States

_PLAYERS = "random, rules, mcts, beginner, easy, medium, hard, expert, perfect or model:NAME."

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="fox-hounds, fox-hounds:c8, connectx, connectx:9x7x5 and so on.")
]
PlayerName = Annotated[str, typer.Argument(help=_PLAYERS)]
Seed = Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="Makes the result repeatable.")]
Simulations = Annotated[
    int | None, typer.Option(help="Search effort of mcts and models. 0 is a model's network alone.")
]
SecondsPerMove = Annotated[
    float | None, typer.Option(help="Time per move of mcts, perfect and searching models.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_READ_BYTES = 2**16
_MAX_LINE = 4096


def answer_positions(
    game: "Game", answer: Callable[[list[str], "States"], Iterable[list[str]]], playable: bool
) -> None:
    """Prints an answer to each position on standard input, without waiting for the input to end.

    Lines that are waiting are answered together. A bad line ends it, once those before it are answered.
    """
    import numpy as np

    from game.base import is_over

    number = 0
    for lines in _waiting_lines():
        texts, states, failure = [], [], None
        for line in lines:
            number += 1
            if not line.strip():
                continue
            try:
                state = game.parse_position(line)
                if playable and is_over(state):
                    raise UserError("the game is over, so there is no move")
            except UserError as error:
                failure = UserError(f"line {number}: {error}")
                break
            texts.append(line)
            states.append(state)
        for answers in answer(texts, np.stack(states)) if states else ():
            print("\n".join(answers), flush=True)
        if failure:
            raise failure


def _waiting_lines() -> Iterator[list[str]]:
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    unfinished = ""
    while chunk := sys.stdin.buffer.read1(_READ_BYTES):  # type: ignore[union-attr]
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        yield lines
        if len(unfinished) > _MAX_LINE:
            raise UserError(f"a line is longer than the limit of {_MAX_LINE} characters")
    yield [unfinished]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, str], None]]:
    """Yields a function of the fraction done and a note. Away from a terminal, it prints a line a tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    console = Console(stderr=True)
    if not console.is_terminal:
        tenths = [0]

        def print_tenths(fraction: float, note: str) -> None:
            if int(10 * fraction) > tenths[0]:
                tenths[0] = int(10 * fraction)
                print(f"{label} {fraction:4.0%} {note}".rstrip(), file=sys.stderr, flush=True)

        yield print_tenths
        return
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(20),
        TaskProgressColumn(),
        TextColumn("{task.fields[note]}", markup=False),
    )
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1, note="")
        yield lambda fraction, note: bar.update(task, completed=fraction, note=note)


def print_table(rows: list[list[str]]) -> None:
    """Plain aligned columns, never wrapped, so that other programs can read them too."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
