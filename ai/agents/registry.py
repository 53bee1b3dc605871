"""`agents.json`: the agents' files that the user has added, and the Python that runs them.

An agent runs only where the user has just named it, or has added it here. A name that comes out of a file,
such as a saved game or a model's card, must pass `require_added`.
"""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from game.errors import UserError
from game.user_document import UserDocument

AGENT = "agent:"
WARNING = (
    "An agent is a program. It runs with all your rights and is in no sandbox, "
    "so add only files that you trust."
)


class Agents(UserDocument):
    version: Literal[1] = 1
    files: list[str] = Field(default_factory=list)
    python: str = ""
    """Empty for this program's own."""


def named_file(player: str) -> Path | None:
    """The FILE of `agent:FILE`, made absolute."""
    if not (player := player.strip()).lower().startswith(AGENT):
        return None
    return Path(os.path.abspath(os.path.expanduser(player[len(AGENT) :].replace("\0", ""))))  # noqa: PTH100, PTH111


def lasting_name(player: str) -> str:
    """One that means the same from any working folder."""
    return f"{AGENT}{path}" if (path := named_file(player)) else player


def add_agent(path: Path) -> str:
    """Returns the file as it is listed."""
    if not os.path.isfile(file := os.path.abspath(path)):  # noqa: PTH100, PTH113
        raise UserError(f"there is no agent's file {file}")
    with Agents.editing() as agents:
        agents.files = list(dict.fromkeys([*agents.files, file]))
    return file


def require_added(player: str) -> None:
    if (path := named_file(player)) and str(path) not in Agents.load()[0].files:
        raise UserError(
            f"the agent {path} is named in a file, "
            "and runs only if you name it yourself or add it on the Models screen"
        )


def agents_python() -> str:
    return os.environ.get("FOXFOUR_PYTHON") or Agents.load()[0].python
