"""A round robin among any players, with a table and ratings. Earlier ones can be looked at again."""

import functools
from pathlib import Path

import numpy as np
from pygame import FRect

from ai.cancel import Cancel
from ai.judge.keeping import Keeper
from ai.judge.tournament import MOST_PLAYERS, Tournament, kept_tournaments, new_games_folder, round_robin
from game.catalog import load_game
from game.files import write_text
from ui import routes, words
from ui.controllers.staged import StagedJob, Tell
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, PAD, PANEL_WIDTH
from ui.kit.widgets import button, checklist, dropdown, segmented, switch
from ui.panels.choices import Roster, pick_game
from ui.panels.pending import draw_pending
from ui.scenes.files import choose_file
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
        self.names, self.games, self.keeping = ["random", "rules", "easy", "medium", "hard"], 40, False
        self.simulations: int | None = None
        self.job: StagedJob[Tournament] | None = None
        self.kept, self.shown = kept_tournaments(), 0

    def leave(self) -> None:
        if self.job:
            self.job.cancel()

    def update(self, ui: Ui) -> None:
        if self.job and self.job.result:
            self.kept, self.shown, self.job = [self.job.result, *self.kept], 0, None

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Tournament", 1280)
        ui.box(form := cut_left(page, PANEL_WIDTH, PAD), "panel", 12)
        self._draw_form(ui, inset(form, PAD))
        if self.job or not self.kept:
            draw_pending(ui, page, self.job, "Each pair plays a match, taking turns to move first.")
        else:
            ui.box(page, "panel", 12)
            self._draw_kept(ui, inset(page, PAD))

    def _draw_form(self, ui: Ui, form: FRect) -> None:
        self.game = pick_game(ui, form, self.game)
        start, row = cut_bottom(form, 48), cut_bottom(form, 28)
        self.keeping = switch(ui, row, "Keep the games", self.keeping)
        ui.text("Keep the games", row, colour="muted")
        self.games = segmented(ui, cut_bottom(form, CONTROL), _LENGTHS, self.games)
        self.simulations = dropdown(ui, cut_bottom(form, CONTROL), "Search", _EFFORTS, self.simulations)
        self.names = checklist(ui, form, "players", self.roster.players(self.game), self.names, MOST_PLAYERS)
        if button(ui, start, "Start", "cup", "primary", len(self.names) > 1):
            self.leave()
            keeper = Keeper(new_games_folder()) if self.keeping else None
            play = functools.partial(
                round_robin, self.game, self.names, self.games, simulations=self.simulations, keeper=keeper
            )

            def work(tell: Tell, cancel: Cancel) -> Tournament:
                tournament = play(np.random.default_rng(), cancel, lambda share: tell(share, "playing"))
                tournament.keep()
                return tournament

            self.job = StagedJob(work)

    def _draw_kept(self, ui: Ui, area: FRect) -> None:
        row, tournament, app = cut_top(area, CONTROL), self.kept[self.shown], self.app
        if button(ui, cut_right(row, CONTROL), "Export the table", "save", icon_only=True):
            app.push(
                choose_file(
                    app,
                    "Export the table",
                    (".csv",),
                    lambda path: write_text(path, tournament.as_csv()),
                    "tournament.csv",
                )
            )
        if tournament.games_folder and button(
            ui, cut_right(row, CONTROL), "Review its games", "coach", icon_only=True
        ):
            app.open(routes.Files((Path(tournament.games_folder),)))
        titles = {
            index: f"{kept.played[:16]} · {kept.game} · {kept.games} games a pair"
            for index, kept in enumerate(self.kept)
        }
        self.shown = dropdown(ui, row, "Tournaments", titles, self.shown)
        note = "Ratings have 95% intervals. Scores are in percent, and a draw counts half."
        ui.text(note, cut_bottom(area, 20, 0), "small", "faint")
        _draw_table(ui, area, tournament)


def _draw_table(ui: Ui, area: FRect, tournament: Tournament) -> None:
    standings = tournament.standings
    titles = words.player_titles([standing.name for standing in standings])
    for place, standing in enumerate([None, *standings]):
        row = cut_top(area, 40 if standing else 28, 0)
        ui.box(FRect(row.x, row.bottom, row.w, 1), "raised", 0)
        label = cut_left(row, row.w - 64 - min(56 * len(standings), row.w - 200))
        rating, cells = cut_left(row, 56, 0), columns(row, len(standings), 0)
        if standing is None:
            ui.text("Player", label, "small", "muted")
            ui.text("Rating", rating, "small", "muted", "right")
            for number, cell in enumerate(cells, 1):
                ui.text(f"v{number}", cell, "small", "muted", "right")
            continue
        ui.text(words.search_effort(standing.simulations), cut_bottom(label, 18, 0), "small", "muted")
        ui.text(f"{place}. {titles[standing.name]}", label)
        ui.text(f"± {standing.margin:.0f}", cut_bottom(rating, 18, 0), "small", "muted", "right")
        ui.text(f"{standing.rating:.0f}", rating, colour="accent", align="right", bold=True)
        for cell, rival in zip(cells, standings, strict=True):
            tally = standing.tallies.get(rival.name)
            ui.text(f"{100 * tally.score:.0f}" if tally else "–", cell, "small", align="right")
            if tally:
                ui.tip(
                    cell,
                    "From {:.0%} to {:.0%}".format(*tally.interval())
                    + f", by {words.plural(tally.distinct_games, 'different game')}",
                )
