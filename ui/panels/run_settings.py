"""How a run was made: its seed, its commands and its settings."""

from ai.models.card import Card
from ai.settings.groups import grouped
from ai.settings.presets import as_text, usual_settings
from game.catalog import load_game
from ui.kit.article import Block, Heading, Note, Table


def describe_run(card: Card) -> list[Block]:
    own, usual = card.learner_settings(), usual_settings(load_game(card.game), card.method, None, {})
    changed = [
        [name, as_text(value), as_text(getattr(usual, name))]
        for name, value in own
        if value != getattr(usual, name)
    ]
    origin = "self-taught" if card.self_taught else "taught with a solver's help"
    blocks: list[Block] = [Heading("Recipe"), f"Seed {card.seed}, on the {card.device}, {origin}."]
    blocks += [*map(Note, card.recipe), Heading("What differs from the defaults")]
    blocks.append(Table([["Setting", "This run", "Default"], *changed]) if changed else "Nothing.")
    blocks.append(Heading("All settings"))
    for title, names in grouped(type(own)).items():
        blocks.append(
            Table([[title, ""], *([name, as_text(getattr(own, name))] for name in names)], even=True)
        )
    return blocks
