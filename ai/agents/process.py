"""Starts an agent's process, asks it for moves, and ends it when it oversteps."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from pathlib import Path
from typing import Any

import psutil

from ai import hardware
from ai.cancel import NEVER, Cancel
from game.errors import UserError
from game.process import own_command

HOST = "agent-host"
"""The hidden command with which the executable runs `host`."""

MOST_OUTPUT = 16 * 2**20  # in one game
_MOST_MEMORY = 4 * 2**30
_WATCH_SECONDS = 0.05
_SECONDS_TO_START = 20


class EndedError(Exception):
    """The process has gone. The message says why, after the agent's name."""


class AgentProcess:
    def __init__(self, path: Path, python: str) -> None:
        """Without the user's own `python`, the agent has what this program has."""
        host = [python or sys.executable, str(Path(__file__).with_name("host.py"))]
        command = own_command(HOST) if getattr(sys, "frozen", False) and not python else host
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [*command, str(path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._output,
                env=_environment(python),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise UserError(f"cannot start {command[0]} for the agent: {error.strerror}") from error
        self._watch = _Watch(self._process, self._output.fileno())
        self.close = weakref.finalize(self, self._watch.end, "was stopped")
        self._spare = _SECONDS_TO_START

    def ask(self, request: dict[str, Any], seconds: float, cancel: Cancel) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        if request["new_game"]:
            self._output.truncate(0)
        self._watch.awaited = (time.perf_counter() + seconds + self._spare, cancel)
        with contextlib.suppress(OSError):
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        while (line := self._process.stdout.readline()) and not line.strip():
            if self._spare:  # it has started, so its clock has
                self._watch.awaited, self._spare = (time.perf_counter() + seconds, cancel), 0
        self._watch.awaited, self._spare = None, 0
        if line.endswith(b"\n") and not self._watch.flooded():
            return json.loads(line)
        self._watch.end("printed too much" if line else "ended its own process, or crashed")
        cancel.check()
        raise EndedError(self._watch.cause)

    def last_output(self) -> str:
        self._output.seek(max(0, os.fstat(self._output.fileno()).st_size - 2000))
        return self._output.read().decode(errors="replace")


def _environment(python: str) -> dict[str, str]:
    """The executable's libraries must not stand in for those of the user's own Python."""
    environment = dict(os.environ)
    if python and getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


class _Watch:
    """A thread that keeps an eye on time, output and memory, also between moves."""

    def __init__(self, process: "subprocess.Popen[bytes]", output: int) -> None:
        self.awaited: tuple[float, Cancel] | None = None
        self.cause = ""
        self._process, self._output, self._handle = process, output, psutil.Process(process.pid)
        self._most_memory = min(_MOST_MEMORY, hardware.free_bytes() // 2)
        self._ending = threading.Lock()
        threading.Thread(target=self._run, daemon=True).start()

    def flooded(self) -> bool:
        return os.fstat(self._output).st_size > MOST_OUTPUT

    def _run(self) -> None:
        with contextlib.suppress(psutil.Error, OSError):
            while not self.cause:
                deadline, cancel = self.awaited or (float("inf"), NEVER)
                if self._process.poll() is not None:
                    self.end("ended its own process, or crashed")
                elif cancel.is_set() or time.perf_counter() > deadline:
                    self.end("ran out of time")
                elif self.flooded():
                    self.end("printed too much")
                elif self._handle.memory_info().rss > self._most_memory:
                    self.end(f"took more than {self._most_memory / 2**30:.1f} GB of memory")
                time.sleep(_WATCH_SECONDS)

    def end(self, cause: str) -> None:
        """With all that it has started."""
        with self._ending:
            if self.cause:
                return
            self.cause, family = cause, []
            with contextlib.suppress(psutil.Error):
                family = [self._handle, *self._handle.children(recursive=True)]
            for member in family:
                with contextlib.suppress(psutil.Error):
                    member.kill()
            if sys.platform != "win32":  # also those whose parent has gone
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, 9)
            self._process.wait()
