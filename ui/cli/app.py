"""Gathers the commands, and turns every failure into one line and an exit status."""

import os
import sys
from collections.abc import Sequence

import typer

from ai.jobs import explain
from ui import log
from ui.cli import analysis, installation, kaggle, playing, training

app = typer.Typer(
    help="Fox and Hounds and Connect X, with opponents that learn. Without a command, it opens the window.",
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    playing.move,
    playing.match,
    playing.tournament,
    training.train,
    training.settings,
    analysis.solve,
    analysis.evaluate,
    training.experiment,
    kaggle.export,
    kaggle.replay,
    installation.models,
    installation.doctor,
):
    app.command()(command)
app.command(hidden=True)(kaggle.self_play)

_INTERRUPTED = 130


def run(arguments: Sequence[str] | None = None) -> int:
    log.to_file()
    try:
        status = app(arguments, prog_name="foxfour", standalone_mode=False) or 0
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except Exception as error:
        return _fail(explain(error), 1)
    return status


def _fail(message: str, status: int) -> int:
    print("foxfour:", *message.split(), file=sys.stderr)
    return status
