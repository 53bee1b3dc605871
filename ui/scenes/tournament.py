"""A round robin among any players, with a table and ratings."""

import numpy as np
from pygame import FRect

from ai.jobs import Job
from ai.judge.tournament import MOST_PLAYERS, Standing, round_robin
from game.catalog import load_game
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD, PANEL_WIDTH
from ui.kit.widgets import button, checklist, dropdown, progress_bar, segmented
from ui.panels.choices import Roster, pick_game
from ui.scenes.scene import Scene
from ui.shell import Shell

_LENGTHS = {games: f"{games} games" for games in (10, 40, 200)}
_EFFORTS: dict[int | None, str] = {
    None: "Each model searches as usual",
    0: "No model searches",
    **{count: f"Every model searches {count:,}" for count in (100, 600, 2000)},
}


class TournamentScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.game, self.roster = load_game(app.preferences.game), Roster()
        self.names, self.games = ["random", "rules", "easy", "medium", "hard"], 40
        self.simulations: int | None = None
        self.job: Job[list[Standing]] | None = None
        self._fraction, self._caption = 0.0, ""

    def leave(self) -> None:
        if self.job:
            self.job.cancel()

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Tournament", 1280)
        form = cut_left(page, PANEL_WIDTH, PAD)
        for card in (form, page):
            ui.box(card, "panel", 12)
        self._draw_form(ui, inset(form, PAD))
        if self.job and self.job.result:
            self._draw_table(ui, inset(page, MARGIN), self.job.result)
        elif self.job and not self.job.done:
            ui.waiting = True
            progress_bar(ui, centred(page, 320, 8), self._fraction or None)
        else:
            failure = self.job and self.job.failure
            text = (
                words.sentence(failure) if failure else "Each pair plays a match, taking turns to move first."
            )
            ui.paragraph(
                text,
                centred(page, page.w - 2 * MARGIN, 24),
                colour="danger" if failure else "muted",
                align="centre",
            )

    def _draw_form(self, ui: Ui, form: FRect) -> None:
        self.game = pick_game(ui, form, self.game)
        start = cut_bottom(form, 48)
        self.games = segmented(ui, cut_bottom(form, CONTROL), _LENGTHS, self.games)
        self.simulations = dropdown(ui, cut_bottom(form, CONTROL), "Search", _EFFORTS, self.simulations)
        self.names = checklist(ui, form, "players", self.roster.players(self.game), self.names, MOST_PLAYERS)
        if button(ui, start, "Start", "cup", "primary", len(self.names) > 1):
            self.leave()
            game, names, games, effort = self.game, self.names, self.games, self.simulations
            self._fraction, self._caption = 0.0, f"{game.board_title} · {games} games a pair"
            self.job = Job(
                lambda cancel: round_robin(
                    game, names, games, np.random.default_rng(), cancel, self._note, effort
                )
            )

    def _note(self, fraction: float) -> None:
        self._fraction = fraction

    def _draw_table(self, ui: Ui, area: FRect, standings: list[Standing]) -> None:
        ui.text(self._caption, cut_top(area, 24, PAD), colour="muted")
        rows = [["Player", "Rating", *(f"v {place}" for place in range(1, len(standings) + 1))]]
        for place, standing in enumerate(standings, 1):
            scores = (standing.tallies.get(rival.name) for rival in standings)
            figures = (f"{100 * tally.score:.0f}" if tally else "–" for tally in scores)
            rows.append([f"{place}. {words.player_title(standing.name)}", f"{standing.rating:.0f}", *figures])
        for index, (name, rating, *scores_shown) in enumerate(rows):
            row, colour = cut_top(area, 42, 0), "text" if index else "muted"
            ui.box(FRect(row.x, row.bottom, row.w, 1), "raised", 0)
            label = cut_left(row, row.w - 64 - min(56 * len(standings), row.w - 200))
            if index:
                ui.text(
                    words.search_effort(standings[index - 1].effort),
                    cut_bottom(label, 18, 0),
                    "small",
                    "muted",
                )
            ui.text(name, label, colour=colour)
            ui.text(
                rating,
                cut_left(row, 56, 0),
                colour="accent" if index else colour,
                align="right",
                bold=bool(index),
            )
            for cell, score in zip(columns(row, len(standings), 0), scores_shown, strict=True):
                ui.text(score, cell, "small", colour, "right")
        ui.text("Scores are in percent, and a draw counts half.", cut_bottom(area, 20), "small", "faint")
