"""How the coach's answers are drawn: the bar beside the board, a value on each move, and a marked move."""

from pygame import Color, FRect

from ai.coach.judgement import Judgement
from game.base import to_move
from game.state import State
from ui import words
from ui.controllers.coach import Coach
from ui.games.catalog import colour_of
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_top, rows
from ui.kit.theme import COLOURS
from ui.panels.board import BoardPanel

BAR_WIDTH = 24

_LABEL = (56, 38)


def first_sides_share(state: State, judgement: Judgement) -> float:
    """Its practical chances."""
    return 1 - judgement.chances if to_move(state) else judgement.chances


def draw_bar(ui: Ui, area: FRect, board: BoardPanel, coach: Coach) -> None:
    """Each side's share grows from its own piece. The first side is on top, as in the review's graph."""
    judgement, column, game = coach.judgement(board.state), area.copy(), board.record.game
    if judgement:
        board.share = first_sides_share(board.state, judgement)
        ui.tip(area, words.standing(game, int(to_move(board.state)), judgement))
    ui.art(board.view.piece_art[0], cut_top(column, BAR_WIDTH))
    ui.art(board.view.piece_art[1], cut_bottom(column, BAR_WIDTH))
    bar = centred(column, 12, column.h)
    ui.box(bar, colour_of(game, 1) if judgement else "hover", 6)
    ui.box(cut_top(bar.copy(), bar.h * board.share), colour_of(game, 0) if judgement else "faint", 6)
    ui.box(centred(bar, 20, 2), "text", 0)


def draw_move_values(ui: Ui, board: BoardPanel, coach: Coach) -> None:
    """In words or, in little room, as a sign and a number. The nearer the end, the stronger the colour."""
    judgements, game = coach.move_judgements(board.state), board.record.game
    ranks = {judgement.rank for judgement in judgements.values() if judgement}
    moves = {action: game.move_cells(board.state, action) for action in judgements}
    for action, judgement in judgements.items():
        spot = board.view.label_spot(moves[action], moves.values())
        lines, label = words.outlook(judgement).split(" ", 1) if judgement else ["…"], centred(spot, *_LABEL)
        if not spot.contains(label):
            lines, label = (
                [words.brief_outlook(judgement) if judgement else "…"],
                centred(spot, min(spot.w - 2, 48), 22),
            )
        is_best = judgement is not None and len(ranks) > 1 and judgement.rank == max(ranks)
        ui.box(label, _shade(judgement), border="text" if is_best else None)
        for line, row in zip(
            lines, rows(centred(label, label.w, 16 * len(lines)), len(lines), 0), strict=True
        ):
            ui.text(line, row.inflate(8, 0), "small", "text", "centre", bold=is_best)
        ui.tip(label, words.sentence(words.outlook(judgement)) if judgement else "")


def _shade(judgement: Judgement | None) -> str:
    lean = 2 * judgement.chances - 1 if judgement else 0
    least = 0.25 * bool(judgement and judgement.exact and judgement.result)
    strength = round(8 * (least + (1 - least) * abs(lean))) / 8
    return Color(COLOURS["panel"]).lerp(COLOURS["soon_won" if lean > 0 else "soon_lost"], strength).hex
