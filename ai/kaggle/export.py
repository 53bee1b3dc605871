"""Writes a one-file agent, once it has played a game against itself."""

import base64
import hashlib
import io
import json
import lzma
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ai.agents.player import BANK, AgentPlayer
from ai.arrays import Arrays, nested
from ai.games.connectx import CONNECT_FOUR
from ai.judge.matches import play_game
from ai.kaggle.bundle import bundled
from ai.models import store
from ai.models.base import Model
from ai.models.q_table import QTable
from ai.models.store import named_model
from ai.solvers.connectx.bitboards import board_of
from ai.solvers.connectx.book import BOOK_RULES
from ai.solvers.connectx.opening_maker import best_openings
from ai.solvers.connectx.solver import opening_book
from game.base import Game
from game.catalog import load_game
from game.connectx.game import ConnectX
from game.errors import UserError, quoted
from game.files import replacing
from game.record import Record

MAX_BYTES = 5_000_000
STRONGEST = "perfect"

_STRONGEST_MODELS = ("connect4-alphazero", "connectx-alphazero")
_HEADING = "A ConnectX agent, written by `foxfour export kaggle`."
_SEAL = b"# sha256: "
_OLD_END = b"    return AGENT.move(observation, configuration)\n"
_LICENCE_NOTE = "The code and the models are those of Fox & Four, under the MIT licence."
_BOOK_CREDIT = """
The opening moves are worked out from the 12-ply database of the package bitbully-databases,
Copyright (c) 2025 Markus Thill, under the MIT licence.
"""


def export(
    path: Path,
    player: str = STRONGEST,
    on_stage: Callable[[float, str], None] = lambda *_: None,
    force: bool = False,
) -> str:
    """Returns the result of the trial game. A file that fails it is not written."""
    name = named_model(player)
    if name is None and player.strip().lower() != STRONGEST:
        raise UserError(f"{quoted(player)} cannot be exported: choose {STRONGEST} or model:NAME")
    if path.is_dir():
        raise UserError(f"cannot write {path}: it is a folder")
    if path.exists() and not force and not _is_our_export(path):
        raise UserError(
            f"{path} is not an export of ours, or has been edited: choose another name, or add --force"
        )
    models = [store.find(each) for each in (_STRONGEST_MODELS if name is None else [name])]
    on_stage(0.1, "packing")
    heading = f"{_HEADING} Models: {[m.name for m in models]!a}"
    heading += (_BOOK_CREDIT if name is None else "\n") + _LICENCE_NOTE
    text = _sealed(bundled(heading, _packed(models, exact=name is None)).encode())
    if len(text) > MAX_BYTES:
        raise _too_large(models[0])
    on_stage(0.5, "playing a trial game")
    with replacing(path) as draft:
        draft.write_bytes(text)
        return _trial_game(draft, CONNECT_FOUR if models[0].card.any_board else models[0].card.game)


def can_export(game: Game) -> bool:
    return isinstance(game, ConnectX)


def _sealed(text: bytes) -> bytes:
    return text + _SEAL + hashlib.sha256(text).hexdigest().encode() + b"\n"


def _is_our_export(path: Path) -> bool:
    """And unedited. Its last line is a hash of the rest, which an export of release 0.1 lacks."""
    try:
        with path.open("rb") as file:
            text = file.read(MAX_BYTES + 1).replace(b"\r\n", b"\n")
    except OSError:
        return False
    body, seal, _ = text.rpartition(_SEAL)
    return (
        text == _sealed(body)
        if seal
        else text.startswith(b"# " + _HEADING.encode()) and text.endswith(_OLD_END)
    )


def upload_command(path: Path) -> str:
    """cmd.exe takes single quotes literally, and & for the end of a command."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["kaggle", "competitions", "submit", "connectx", "-f", str(path), "-m", "Fox and Four"])


def _packed(models: list[store.Stored], exact: bool) -> str:
    arrays: Arrays = {"openings": best_openings(board_of(BOOK_RULES), opening_book())} if exact else {}
    cards = {}
    for index, stored in enumerate(models):
        card, game = stored.card, load_game(stored.card.game)
        if not can_export(game):
            raise UserError(f"model {quoted(stored.name)} plays {card.game}, and Kaggle's game is connectx")
        own = _arrays_of(model := stored.load(game), f"model{index}")
        if sum(array.nbytes for array in own.values()) > 4 * MAX_BYTES:  # more than packing could save
            raise _too_large(stored)
        # The default agent has two networks and a book, which fit only with the weights in 16 bits.
        arrays |= {key: array.astype(np.float16) for key, array in own.items()} if exact else own
        settings = card.learner_settings().model_dump(exclude={"opponent", "start_from"})  # they may be paths
        about = {"size": game.rules, "kind": type(model).__name__, "any_board": card.any_board}
        cards[f"model{index}"] = {**about, "settings": settings}
    content = io.BytesIO()
    np.savez(content, allow_pickle=False, about=json.dumps({"exact": exact, "models": cards}), **arrays)
    return base64.b64encode(lzma.compress(content.getvalue(), preset=2)).decode()


def _arrays_of(model: Model, name: str) -> Arrays:
    if not isinstance(model, QTable):
        return nested(name, model.state())
    # A table plays by the order within each row, and an untouched row plays as a missing one does.
    known = (model.values != model.values[:, :1]).any(axis=1)
    order = np.argsort(model.keys[known])
    values = model.values[known][order]
    places = sum((values > values[:, [move]]).astype(np.uint8) for move in range(values.shape[1]))
    return {f"{name}.keys": model.keys[known][order], f"{name}.values": np.asarray(places)}


def _too_large(stored: store.Stored) -> UserError:
    remedy = (
        "resume it with min_visits=3 or more"
        if stored.card.model_file == QTable.file_name
        else "train a smaller one"
    )
    return UserError(
        f"model {quoted(stored.name)} does not fit in a file of {MAX_BYTES // 10**6} MB: {remedy}"
    )


def _trial_game(path: Path, game_name: str) -> str:
    game = load_game(game_name)
    agents = [AgentPlayer(game, path.resolve()) for _ in game.sides]
    agents[0].varies = True  # so that no opening is drawn at random
    try:
        record = play_game(Record(game), agents, np.random.default_rng())
    finally:
        for agent in agents:
            agent.close()
    if forfeit := agents[record.side].forfeit:
        raise UserError(f"the agent failed its trial game: it {forfeit.cause}")
    used, reason = (
        BANK - min(agent.clock.least_bank for agent in agents),
        record.outcome and record.outcome.reason,
    )
    return (
        f"It played itself for {len(record.actions)} moves, "
        f"and used {used:.0f} s of a {BANK} s time bank. {reason}"
    )
