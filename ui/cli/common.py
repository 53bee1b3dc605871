"""What several commands share: their options, their input and their output."""

import codecs
import io
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.errors import UserError
from game.text import aligned

if TYPE_CHECKING:
    from ai.judge.faults import Faults
    from ai.players.base import Forfeit
    from game.base import Game
    from game.lines import Entry

_PLAYERS = (
    "random, rules, negamax, mcts, beginner to expert, perfect, model:NAME, or agent:FILE, "
    "which runs that file."
)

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
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="See `foxfour settings`.")
]
Keep = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save every game there.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

FirstColumn = Annotated[
    int, typer.Option(min=0, max=1, help="The number of Connect X's first column, in and out. Kaggle's is 0.")
]

_READ_BYTES = 2**16
_LINE_SECONDS = 0.9


def answer_positions(
    game: "Game", answer: Callable[[list["Entry"]], Iterable[list[str]]], playable: bool
) -> None:
    """Prints an answer to each position on standard input, without waiting for the input to end.

    Lines that are waiting are answered together. A bad line ends it, once those before it are answered.
    """
    from game.base import is_over
    from game.lines import PositionReader

    reader = PositionReader(game)
    for lines in _waiting_lines():
        entries = []
        try:
            for entry in reader.read(lines):
                if playable and is_over(entry.state):
                    raise UserError(f"line {entry.line}: the game is over, so there is no move")
                entries.append(entry)
        finally:
            for answers in answer(entries) if entries else ():
                print("\n".join(answers), flush=True)


def _waiting_lines() -> Iterator[list[str]]:
    """The last is blank, which ends a grid."""
    from game.files import refuse_utf16
    from game.lines import MAX_LINE

    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder("utf-8-sig")("replace"), translate=True
    )
    unfinished = ""
    while len(unfinished) <= MAX_LINE and (chunk := sys.stdin.buffer.read1(_READ_BYTES)):  # type: ignore[union-attr]
        refuse_utf16(chunk, "the input")
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        yield lines
    yield [unfinished, ""]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, str], None]]:
    """Yields a function of the fraction done and a note. Away from a terminal, it prints a line a second."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    console = Console(stderr=True)
    if not console.is_terminal:
        printed = [0, time.monotonic()]  # the last line's tenth, and its time

        def print_lines(fraction: float, note: str) -> None:
            if int(10 * fraction) > printed[0] or time.monotonic() - printed[1] >= _LINE_SECONDS:
                printed[:] = int(10 * fraction), time.monotonic()
                print(f"{label} {fraction:4.0%} {note}".rstrip(), file=sys.stderr, flush=True)

        yield print_lines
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
    print("\n".join(aligned(rows)))


@contextmanager
def stopped_by_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Ctrl-C, a closed terminal and a polite kill all call `stop`.

    One that is ignored, as under nohup, stays so.
    """
    numbers = [
        getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
    ]
    usual = {n: signal.signal(n, lambda *_: stop()) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def print_forfeit(name: str, forfeit: "Forfeit | None") -> None:
    if forfeit:
        print(
            f"{name} last forfeited because it {forfeit.cause}.\n{forfeit.detail}".rstrip(), file=sys.stderr
        )


def print_faults(faults: "Faults") -> None:
    from ui import report_words, words

    print("", *report_words.faults(faults), sep="\n")
    if faults.worst:
        print("Its worst positions. Paste one into the window to analyse it:")
    for fault in faults.worst:
        position = f"{fault.before.game.name} {fault.before.position(fault.move.ply - 1)}"
        print(f"  {position}  ({words.printable(fault.source)})  {report_words.fault(fault)}")
