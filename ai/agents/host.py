"""The process in which an agent runs. It loads and calls the file as kaggle-environments 1.33.3 does.

It imports the standard library only, and nothing of ours, so that any Python from 3.8 can run it. Requests and
replies are lines of JSON on what were its standard input and output. The agent's own output goes to standard
error.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import time
import traceback
from typing import Any, TextIO

_HEARTBEAT_SECONDS = 0.5


class Struct(dict):  # type: ignore[type-arg]
    """Read by key or by attribute."""

    def __init__(self, entries: dict[str, Any]) -> None:
        super().__init__(entries)
        self.__dict__.update(entries)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = self[name] = value


class _Loader:
    def __init__(self, path: str) -> None:
        self._path, self._source = path, b""
        self._code: Any = None

    def load(self) -> Any:
        """The last callable that the file binds.

        An edited file is compiled anew, and so is what lies beside it.
        """
        with open(self._path, "rb") as file:  # noqa: PTH123
            source = file.read()
        if source != self._source or not self._code:
            self._code, self._source = compile(source, self._path, "exec", dont_inherit=True), source
        names: dict[str, Any] = {}
        sys.path.append(os.path.dirname(self._path))  # noqa: PTH120
        try:
            exec(self._code, names)
        finally:
            sys.path.pop()
        if not (callables := [value for value in names.values() if callable(value)]):
            raise TypeError("the file defines no function, such as agent(observation, configuration)")
        return callables[-1]


def _answer(agent: Any, request: dict[str, Any]) -> dict[str, Any]:
    arguments = [Struct(request["observation"]), Struct(request["configuration"])]
    if hasattr(getattr(agent, "__code__", None), "co_argcount"):
        arguments = arguments[: agent.__code__.co_argcount]
    action = agent(*arguments)
    if action is None or (isinstance(action, (int, str)) and not isinstance(action, bool)):
        return {"action": action[:100] if isinstance(action, str) else action}
    return {"wrong": f"{action!r:.60}, of type {type(action).__name__}"}


def _outlive_nobody(replies: TextIO, writing: threading.Lock) -> None:
    """Writing fails once the program has gone, however it ended."""
    try:
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            with writing:
                print(file=replies, flush=True)
    except OSError:
        _exit()


def _exit() -> None:
    """With whatever the agent has started."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, 9)
    os._exit(0)


def serve(path: str) -> None:
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(2, "w", encoding="utf-8", errors="replace", closefd=False)
    writing, loader, agent = threading.Lock(), _Loader(path), None
    threading.Thread(target=_outlive_nobody, args=(replies, writing), daemon=True).start()
    for line in requests:
        request, began = json.loads(line), time.perf_counter()
        try:
            if request["new_game"]:
                agent = None  # so that the last game's memory is free for this one
                agent = loader.load()
            reply = _answer(agent, request)
        except BaseException as error:
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__
            ]
            last = traceback.format_exception_only(type(error), error)
            reply = {
                "error": last[-1].strip(),
                "traceback": "".join(traceback.format_list(frames[-20:]) + last),
            }
        reply["seconds"] = time.perf_counter() - began
        with writing:
            print(json.dumps(reply), file=replies, flush=True)
    _exit()


if __name__ == "__main__":
    del sys.path[0]  # this file's folder
    serve(sys.argv[1])
