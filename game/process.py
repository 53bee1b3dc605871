"""Starting this program again, in a process of its own."""

import sys

from game.folders import PROGRAM


def own_command(*arguments: str) -> list[str]:
    """From the executable, a checkout or an installed copy.

    Nothing in the working folder can stand in for us.
    """
    if getattr(sys, "frozen", False):
        return [sys.executable, *arguments]
    checkout = PROGRAM / "main.py"
    return [
        sys.executable,
        *([str(checkout)] if checkout.exists() else ["-P", "-m", PROGRAM.name]),
        *arguments,
    ]
