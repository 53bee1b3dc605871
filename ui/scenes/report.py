"""A report on an agent or a model: how strong it is, and what to fix."""

import functools
from contextlib import ExitStack

import numpy as np
from pygame import FRect

from ai.agents.registry import require_added
from ai.cancel import Cancel
from ai.judge.faults import Faults
from ai.judge.report import Report, make_report
from ai.players.base import Player
from ai.players.catalog import make_player
from game.base import Game
from ui import report_words, routes, words
from ui.controllers.staged import StagedJob, Tell
from ui.kit.article import Block, Heading, Link, Note, Table, draw_article
from ui.kit.frame import Ui
from ui.kit.layout import cut_left, cut_top, inset
from ui.kit.theme import PAD, PANEL_WIDTH
from ui.kit.widgets import button, dropdown, labelled
from ui.panels.choices import Roster
from ui.panels.pending import draw_pending
from ui.scenes.notices import TracebackScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_INVITATION = (
    "It plays each of our levels from both seats, for up to two minutes, and the coach reviews its games."
)


class ReportScene(Scene):
    def __init__(self, app: Shell, player: str, game: Game) -> None:
        super().__init__(app)
        self.player, self.game, self.roster, self.other = player, game, Roster(), ""
        self.job: StagedJob[list[Block]] | None = None

    def leave(self) -> None:
        if self.job:
            self.job.cancel()

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, words.player_title(self.player), 1200)
        ui.box(form := cut_left(page, PANEL_WIDTH, PAD), "panel", 12)
        self.draw_form(ui, inset(form, PAD))
        if self.job and self.job.result:
            draw_article(ui, page, "report", self.job.result)
        else:
            draw_pending(ui, page, self.job, _INVITATION)

    def draw_form(self, ui: Ui, form: FRect) -> None:
        others = {"": "Nobody", **self.roster.players(self.game)}
        others.pop(self.player, None)
        row = labelled(ui, form, "Compare with", tip="Another version, which plays the same openings.")
        self.other = dropdown(ui, row, "Compare with", others, self.other if self.other in others else "")
        if button(ui, cut_top(form, 48), "Make a report", "coach", "primary"):
            self.leave()
            self.job = StagedJob(functools.partial(self._report, self.game, self.other))

    def _report(self, game: Game, other: str, tell: Tell, cancel: Cancel) -> list[Block]:
        with ExitStack() as stack:

            def seat(name: str) -> Player:
                require_added(name)
                stack.callback((player := make_player(game, name)).close)
                return player

            rival = seat(other) if other else None
            return self._blocks(
                game, make_report(seat(self.player), np.random.default_rng(), None, rival, tell, cancel)
            )

    def _blocks(self, game: Game, report: Report) -> list[Block]:
        app, note, *findings = self.app, *report_words.findings(game, report)
        blocks: list[Block] = [Heading(f"At {game.board_title}"), *findings]
        if forfeit := report.last_forfeit:
            blocks.append(Link("See why it last forfeited", lambda: app.push(TracebackScene(app, *forfeit))))
        blocks += [Table(report_words.score_table(game, report)), Note(note)]
        if (loss := report.shortest_loss) and loss.outcome:
            players = (self.player, "Its rival")[:: 1 if loss.outcome.winner else -1]
            text = f"The shortest loss that was found: {' '.join(loss.moves())}"
            blocks.append(
                Link(text, lambda: app.open(routes.Review(loss.up_to(None), (players[0], players[1]))))
            )
        return blocks + fault_blocks(app, report.faults)


def fault_blocks(app: Shell, faults: Faults) -> list[Block]:
    blocks: list[Block] = [Heading("What to fix"), *report_words.faults(faults)]
    for fault in faults.worst:
        blocks.append(
            Link(report_words.fault(fault), functools.partial(app.open, routes.Analysis(fault.before)))
        )
    return blocks
