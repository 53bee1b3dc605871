"""Gathers the commands, and turns every failure into one line and an exit status."""

import contextlib
import faulthandler
import os
import sys
from collections.abc import Sequence

import typer

from ai.cancel import CancelledError
from ai.jobs import explain
from ui import log
from ui.cli import analysis, coaching, installation, kaggle, playing, studies, training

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
    studies.study,
    studies.experiment,
    kaggle.export,
    coaching.replay,
    coaching.puzzles,
    installation.models,
    installation.doctor,
):
    app.command()(command)

_INTERRUPTED = 130


def run(arguments: Sequence[str] | None = None) -> int:
    log.to_file()
    try:
        status = app(arguments, prog_name="foxfour", standalone_mode=False) or 0
        sys.stdout.flush()
    except (KeyboardInterrupt, CancelledError):
        return _INTERRUPTED
    except BrokenPipeError:  # the reader has had enough, as `head` does
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 1
    except typer.Abort as error:  # which is what typer makes of any EOFError
        cause = error.__cause__
        return _fail(explain(cause), 1) if isinstance(cause, EOFError) else _INTERRUPTED
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except Exception as error:
        return _fail(explain(error), 1)
    return status


def hush_native_libraries() -> None:
    """TensorFlow writes notes about itself to standard error, whatever its log level.

    Python keeps its own way there.
    """
    with contextlib.suppress(OSError):
        sys.stderr = open(os.dup(2), "w", 1, sys.stderr.encoding, "backslashreplace")  # noqa: SIM115, PTH123
        faulthandler.enable(sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def _fail(message: str, status: int) -> int:
    with contextlib.suppress(OSError):  # its terminal may have gone
        print("foxfour:", *message.split(), file=sys.stderr)
    return status
