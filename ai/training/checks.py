"""From a plan to the card of its run. It refuses what it can without starting Keras, and writes nothing."""

import secrets
from dataclasses import replace

from ai.agents.registry import lasting_name, require_added
from ai.methods import find_method
from ai.models import store
from ai.models.card import Card
from ai.settings.learners import NetworkSettings
from ai.settings.presets import as_text, settings_for, usual_settings
from ai.training.checkpoint import CHECKPOINT
from ai.training.learners import check_memory, is_self_taught
from ai.training.plan import Plan
from game.catalog import load_game
from game.errors import UserError, quoted

FIXED_SETTINGS = (
    *("parallel_games", "start_from", "start_side", "inherit", "max_states", "memory", "boards"),
    *("network", "networks", "width", "depth", "skips", "encoding", "output", "dueling", "optimizer"),
    *("opponent", "side", "target"),
)
"""These shape what a checkpoint holds, so a resumed run cannot change them."""
_OF_THE_MACHINE = ("threads", "workers")


def check(plan: Plan) -> Card:
    if plan.parent is None and not plan.resume:
        store.check_new_name(plan.name)
    source = source_of(plan)
    card = _resumed_card(plan, source) if source else _new_card(plan)
    if source and "opponent" not in plan.changes:
        require_added(str(card.settings.get("opponent")))
    check_memory(card)
    return card


def source_of(plan: Plan) -> store.Stored | None:
    """The run whose checkpoint the plan goes on from."""
    if not (name := plan.name if plan.resume else plan.copy_of):
        return None
    stored = store.Stored(plan.parent / name) if plan.parent else store.find_by_name(name)
    if stored is None:
        raise UserError(f"there is no run {quoted(name)} to resume")
    if not can_resume(stored):
        raise UserError(
            f"{quoted(name)} has no checkpoint: start a new run with --set start_from={stored.name}"
        )
    return stored


def can_resume(stored: store.Stored) -> bool:
    """A shipped or an imported model cannot."""
    return (stored.folder / CHECKPOINT).exists()


def plan_to_continue(
    stored: store.Stored, seconds: float | None, copy: str | None = None, games: int | None = None
) -> Plan:
    """`copy` names a new run, which leaves this one as it is. A model that cannot resume always gets one."""
    card = stored.card
    plan = Plan(card.game, card.method, copy or stored.name, seconds, games)
    require_added(str(card.settings.get("opponent")))
    if can_resume(stored):
        return replace(plan, copy_of=stored.name) if copy else replace(plan, resume=True)
    usual = usual_settings(load_game(card.game), card.method, None, card.settings)
    changes = {
        name: as_text(value)
        for name, value in card.learner_settings()
        if name == "network" or (value != getattr(usual, name) and name not in _OF_THE_MACHINE)
    }
    return replace(plan, name=copy or name_for_copy(stored), changes=changes | {"start_from": stored.name})


def name_for_copy(stored: store.Stored) -> str:
    return store.unused_name(stored.name[: store.MAX_NAME_LENGTH - 6])


def _changes(plan: Plan) -> dict[str, str]:
    return {name: lasting_name(text) if name == "opponent" else text for name, text in plan.changes.items()}


def _new_card(plan: Plan) -> Card:
    game, method = load_game(plan.game), find_method(plan.method).name
    settings = settings_for(game, method, plan.preset, _changes(plan))
    if isinstance(settings, NetworkSettings):
        game.encoding(settings.encoding)
    seed = secrets.randbelow(10**6) if plan.seed is None else plan.seed
    return Card(
        game=game.name,
        method=method,
        preset=plan.preset,
        seed=seed,
        recipe=[plan.command(seed)],
        self_taught=is_self_taught(settings),
        settings=settings.model_dump(mode="json"),
    )


def _resumed_card(plan: Plan, stored: store.Stored) -> Card:
    card, name, method = stored.card.model_copy(deep=True), quoted(stored.name), find_method(plan.method)
    if (load_game(plan.game).name, method.name) != (card.game, card.method):
        raise UserError(f"run {name} is {card.method} on {card.game}, and resumes only as that")
    if plan.preset not in (None, card.preset) or plan.seed not in (None, card.seed):
        raise UserError(f"run {name} cannot change its preset or its seed")
    settings = method.checked({**card.settings, **_changes(plan)}).model_dump(mode="json")
    before = card.learner_settings().model_dump(mode="json")
    for setting in FIXED_SETTINGS:
        if settings.get(setting) != before.get(setting):
            raise UserError(f"setting {setting}: it cannot change when a run is resumed")
    card.settings = settings
    card.recipe.append(plan.command(card.seed))
    return card
