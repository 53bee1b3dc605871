"""The system's own Open and Save dialogs, which Tk gives on Windows and macOS.

They run in a process of their own: Tk and SDL cannot share one on macOS, and the window keeps drawing.
"""

import importlib.util
import json
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ai.cancel import Cancel
from game.errors import UserError
from game.process import own_command

_DRIVERS = ("windows", "cocoa")  # elsewhere Tk draws a dialog of its own, which is no better than ours


class Question(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    folder: str
    name: str | None
    """To suggest for saving. None for opening."""
    several: bool


def is_available(video_driver: str) -> bool:
    return video_driver in _DRIVERS and importlib.util.find_spec("_tkinter") is not None


def ask(question: Question, cancel: Cancel) -> list[Path]:
    """Nothing, if the user cancels. The dialog has asked already before it names a file to replace."""
    with subprocess.Popen(
        own_command("file-dialog", json.dumps(question)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        try:
            while process.returncode is None:
                cancel.check()
                with suppress(subprocess.TimeoutExpired):
                    answer = process.communicate(timeout=0.05)[0]
        finally:
            process.kill()
    if process.returncode:
        raise UserError("the system's file dialog did not open")
    return [Path(name) for name in json.loads(answer)]


def serve(request: str) -> int:
    import tkinter
    from tkinter import filedialog

    title, suffixes, folder, name, several = json.loads(request)
    root = tkinter.Tk()
    root.withdraw()
    root.geometry(
        f"+{root.winfo_screenwidth() // 4}+{root.winfo_screenheight() // 4}"
    )  # the dialog opens there
    root.attributes("-topmost", True)
    root.update_idletasks()
    options = {"title": title, "initialdir": folder, "filetypes": [(" ".join(suffixes), suffixes)]}
    if name is not None:
        chosen = [filedialog.asksaveasfilename(initialfile=name, defaultextension=suffixes[0], **options)]
    else:
        chosen = (
            list(filedialog.askopenfilenames(**options))
            if several
            else [filedialog.askopenfilename(**options)]
        )
    print(json.dumps([name for name in chosen if name]), flush=True)
    return 0
