"""What stands in the place of a result that is not there."""

from typing import Any

from pygame import FRect

from ui import words
from ui.controllers.staged import StagedJob
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_top
from ui.kit.theme import MARGIN, PAD
from ui.kit.widgets import progress_bar


def draw_pending(ui: Ui, area: FRect, job: StagedJob[Any] | None, invitation: str) -> None:
    ui.box(area, "panel", 12)
    middle = centred(area, min(480, area.w - 2 * MARGIN), 72)
    if job and not job.done:
        ui.waiting = True
        progress_bar(ui, centred(cut_top(middle, 8, PAD), 320, 8), job.fraction or None)
        ui.paragraph(words.sentence(job.stage).removesuffix("."), middle, align="centre")
    elif job and job.failure:
        ui.paragraph(words.sentence(job.failure), middle, colour="danger", align="centre")
    else:
        ui.paragraph(invitation, middle, align="centre")
