"""The studies in the user's data, and the one that is running."""

import time
from pathlib import Path
from typing import NamedTuple

from ai.agents.registry import require_added
from ai.studies.runner import claim, finished_runs, run_study
from ai.studies.study import STUDY, Study
from ai.training.loop import Controls
from game.errors import UserError
from game.files import read_document, unused_stem
from game.folders import data_folder
from ui.controllers.staged import StagedJob


class Listed(NamedTuple):
    folder: Path
    study: Study | None
    state: str
    """How far it has got, or else why it cannot be read."""


class StudyJob(StagedJob[bool]):
    def __init__(self, study: Study, folder: Path) -> None:
        for text in (text for arm in study.arms for text in arm.changes.values()):
            require_added(text)  # the study may have come out of a file
        claim(study, folder)
        self.study, self.folder, self._controls = study, folder, Controls()
        super().__init__(
            lambda tell, _cancel: run_study(study, folder, self._controls, tell), must_finish=True
        )

    @property
    def stopping(self) -> bool:
        return self._controls.stopping.is_set()

    def cancel(self) -> None:
        """Its runs are saved, to go on from there."""
        self._controls.stop()


def _home() -> Path:
    return data_folder() / "studies"


def new_folder() -> Path:
    return _home() / unused_stem(_home(), time.strftime("%Y-%m-%d %H.%M.%S"), [""])


def all_studies() -> list[Listed]:
    """The latest first."""
    found = []
    for path in sorted(_home().glob(f"[!.]*/{STUDY}"), reverse=True):
        try:
            study = read_document(path, Study)
            done, runs = len(finished_runs(study, path.parent)), len(study.runs())
            found.append(Listed(path.parent, study, f"{done} of {runs} runs" if done < runs else "Finished"))
        except UserError as error:
            found.append(Listed(path.parent, None, str(error)))
    return found
