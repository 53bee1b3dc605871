"""How the coach's answers are drawn: the bar beside the board, a value on each move, and a marked move."""

from pygame import FRect

from ai.coach import Judgement
from game.base import to_move
from game.state import State
from ui import words
from ui.controllers.coach import Coach
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_top, rows
from ui.panels.board import BoardPanel

BAR_WIDTH = 24

_LABEL = (56, 38)


def first_sides_share(state: State, judgement: Judgement) -> float:
    """0 where the second side wins, and 1 where the first does."""
    return (1 + (-judgement.value if to_move(state) else judgement.value)) / 2


def draw_bar(ui: Ui, area: FRect, board: BoardPanel, coach: Coach) -> None:
    """Each side's share grows from its own piece."""
    judgement, column = coach.judgement(board.state), area.copy()
    if judgement:
        board.share = first_sides_share(board.state, judgement)
        ui.tip(area, words.standing(board.record.game, int(to_move(board.state)), judgement))
    ui.art(board.view.piece_art[1], cut_top(column, BAR_WIDTH))
    ui.art(board.view.piece_art[0], cut_bottom(column, BAR_WIDTH))
    bar = centred(column, 12, column.h)
    ui.box(bar, "second_series" if judgement else "hover", 6)
    ui.box(cut_bottom(bar.copy(), bar.h * board.share), "accent" if judgement else "faint", 6)
    ui.box(centred(bar, 20, 2), "muted", 0)


def draw_move_values(ui: Ui, board: BoardPanel, coach: Coach) -> None:
    """In words, or where a cell is too small for them, as a sign and a number."""
    judgements = coach.move_judgements(board.state)
    ranks = {judgement.rank for judgement in judgements.values() if judgement}
    best = max(ranks) if len(ranks) > 1 else None
    for action, judgement in judgements.items():
        spot = board.view.label_spot(board.record.game.move_cells(board.state, action))
        lines = words.outlook(judgement).split(" ", 1) if judgement else ["…"]
        label = centred(spot, *_LABEL)
        if spot.w < label.w:
            label, lines = (
                centred(spot, min(spot.w - 2, 48), 22),
                [words.brief_outlook(judgement) if judgement else "…"],
            )
        is_best = judgement is not None and judgement.rank == best
        ui.box(label, "accent" if is_best else "panel")
        ink = "on_accent" if is_best else "muted" if not judgement or judgement.result < 0 else "text"
        for line, row in zip(
            lines, rows(centred(label, label.w, 16 * len(lines)), len(lines), 0), strict=True
        ):
            ui.text(line, row.inflate(8, 0), "small", ink, "centre", bold=is_best)
        ui.tip(label, words.sentence(words.outlook(judgement)) if judgement else "")
