"""Trains the runs of a study in its folder, a core each. Whatever is finished there is not done again."""

import gc
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel
from threadpoolctl import threadpool_limits

from ai import hardware
from ai.cancel import CancelledError
from ai.judge.matches import play_against
from ai.judge.mistakes import mistakes_made, practice_positions
from ai.methods import find_method
from ai.models.sharing import training_lock
from ai.models.store import Stored
from ai.players.baselines import BASELINES
from ai.players.searching import ModelPlayer
from ai.settings.learners import SIDE_NAMES
from ai.settings.presets import settings_for
from ai.studies.study import STUDY, Study
from ai.training.checkpoint import CHECKPOINT
from ai.training.checks import can_resume
from ai.training.loop import Controls, train
from ai.training.plan import Plan
from ai.training.reports import Metrics, Progress, read_history
from game.catalog import load_game
from game.errors import UserError
from game.files import check_writable, read_document, write_document
from game.held_files import discard

_FINAL_GAMES = 1000
_POINTS = 12
_RESULT = "result.json"


class Result(BaseModel):
    version: Literal[1] = 1
    figures: dict[str, float]
    """Of the final model alone. They are named as in `metrics.csv`, and win rates are over 1,000 games."""


def run_folder(folder: Path, arm: int, seed: int) -> Path:
    return folder / "runs" / f"arm-{arm + 1}-seed-{seed}"


def finished_runs(study: Study, folder: Path) -> dict[tuple[int, int], Metrics]:
    paths = {run: run_folder(folder, *run) / _RESULT for run in study.runs()}
    return {run: read_document(path, Result).figures for run, path in paths.items() if path.exists()}


def claim(study: Study, folder: Path) -> None:
    """A folder holds one study. It can be taken up again, also with more seeds."""
    study.check()
    check_writable(folder)
    if (folder / STUDY).exists():
        earlier = read_document(folder / STUDY, Study)
        if earlier.model_copy(update={"seeds": study.seeds}) != study or earlier.seeds > study.seeds:
            raise UserError(
                f"{folder} holds another study: choose another folder. It is: {earlier.command(folder)}"
            )
    elif taken := [*folder.glob("study.*"), *folder.glob("study-curves.csv")]:
        raise UserError(f"{taken[0]} is there already, and would be replaced: choose another folder")
    write_document(folder / STUDY, study)


def run_study(
    study: Study, folder: Path, controls: Controls, show: Callable[[float, str], None], threads: int = 0
) -> bool:
    """Returns whether all is finished. A stopped study saves its runs, and goes on from there next time."""
    claim(study, folder)
    fractions = dict.fromkeys(finished_runs(study, folder), 1.0)
    futures: dict[tuple[int, int], Future[None]] = {}

    def work(arm: int, seed: int) -> None:
        if (earlier := study.arms[arm].builds_on) is not None and (earlier, seed) in futures:
            futures[earlier, seed].result()

        def note(progress: Progress) -> None:
            fractions[arm, seed] = min(progress.fraction, 0.99)

        if not controls.stopping.is_set() and _train(study, folder, arm, seed, controls, note):
            fractions[arm, seed] = 1.0
        gc.collect()  # a Keras model is full of cycles

    with (
        training_lock(folder),
        threadpool_limits(1, "blas"),
        ThreadPoolExecutor(threads or _threads_for(study)) as pool,
    ):
        try:
            for run in study.runs():
                if run not in fractions:
                    futures[run] = pool.submit(work, *run)
            waiting = set(futures.values())
            while waiting:
                done, waiting = wait(waiting, 0.2, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                shares, total = list(fractions.values()), len(study.runs())
                show(sum(shares) / total, f"{shares.count(1.0)} of {total} runs")
        except BaseException:
            controls.stop()
            raise
    return len(finished_runs(study, folder)) == len(study.runs())


def _threads_for(study: Study) -> int:
    """As many as there are cores, and memory for."""
    game = load_game(study.game)
    needs = (
        find_method(arm.method).learner.bytes_needed(
            game, settings_for(game, arm.method, arm.preset, arm.changes)
        )
        for arm in study.arms
    )
    return max(1, min(hardware.cores(), hardware.free_bytes() // max(needs)))


def _train(
    study: Study, folder: Path, number: int, seed: int, controls: Controls, note: Callable[[Progress], None]
) -> bool:
    arm, stored = study.arms[number], Stored(run_folder(folder, number, seed))
    changes = {"threads": "1", "keep": "latest", **arm.changes}
    if arm.builds_on is not None:
        changes["start_from"] = str(run_folder(folder, arm.builds_on, seed).resolve())
    resume, games, seconds = can_resume(stored), study.games, study.seconds
    if resume:
        games, seconds = games and games - stored.card.games, seconds and seconds - stored.card.seconds
    if (games or seconds or 0) > 0:
        plan = Plan(
            study.game,
            arm.method,
            stored.name,
            seconds,
            games,
            arm.preset,
            changes,
            seed,
            resume,
            parent=stored.folder.parent,
            points=_POINTS,
        )
        with suppress(CancelledError):
            train(plan, controls, note)
    if controls.stopping.is_set():
        return False
    write_document(stored.folder / _RESULT, Result(figures=_figures(Stored(stored.folder), seed)))
    discard(stored.folder / CHECKPOINT)
    return True


def _figures(stored: Stored, seed: int) -> Metrics:
    card, rng, history = stored.card, np.random.default_rng(seed), read_history(stored.folder)
    game = load_game(card.game)
    player, rivals = ModelPlayer(game, stored.load(game)), [baseline(game) for baseline in BASELINES.values()]
    figures: Metrics = {"games": card.games, "seconds": card.seconds}
    for side, name in enumerate(SIDE_NAMES):
        tallies = play_against(player, side, rivals, _FINAL_GAMES, rng)
        figures |= {
            f"{name}_v_{rival}": tally.wins / tally.games
            for rival, tally in zip(BASELINES, tallies, strict=True)
        }
        if rows := [row for row in history if f"{name}_in_training" in row]:
            shares, games = (
                [row[f"{name}_in_training"] for row in rows],
                np.diff([0, *(row["games"] for row in rows)]),
            )
            figures[f"{name}_in_training"] = float(np.average(shares, weights=games))
    if positions := practice_positions(game):
        figures["mistakes"] = float(mistakes_made(player, positions, rng).mean())
    return figures | {name: card.figures[name] for name in ("ways_through", "proved") if name in card.figures}
