"""Brings a checkpoint's arrays from each released version to the next."""

from collections.abc import Callable

import numpy as np

from ai.arrays import Arrays, nested, part
from ai.models.architecture import HEAD
from ai.models.card import Card
from ai.models.keras_network import KerasNetwork
from ai.models.network import Network
from ai.models.network_model import NetworkModel


def _from_version_1(arrays: Arrays, card: Card) -> Arrays:
    """Its keys were paths of attributes. AlphaZero's games in progress are dropped."""
    old = {key.replace("._", ".").removeprefix("learner."): array for key, array in arrays.items()}
    new: Arrays = {key: old[key] for key in ("rng", "games", "steps", "updates_owed") if key in old}
    new |= {"inherited_games": np.array(0), "least_positions": np.array(0)}
    if env := part("arena", old):
        new |= {"games": env.pop("games")} | nested("env", env)
    if not isinstance(model := card.blank_model(), NetworkModel):
        return new | nested("table", {**part("table", old), "visits": old["visits"]})
    fields = (
        ("states", "outputs", "rewards", "next_states", "errors") if env else ("states", "policies", "values")
    )
    for index in {key.partition(".")[0] for key in part("replay_buffers", old)}:
        stored = part(f"replay_buffers.{index}", old)
        named = {name: stored[f"filled.{place}"] for place, name in enumerate(fields)}
        new |= nested(f"replay.{index}", {"added": stored["added"], **named})
    for number, network in enumerate(model.networks):
        descent = part(f"descents.{number}" if env else "descent", old)
        new |= nested(f"trainer.{number}", _trainer_of_version_1(descent, network, card))
        if card.settings.get("target_sync_games"):  # else it is stale
            target = part(f"target.networks.{number}.weights", old)
            new |= nested("target", {key: target[str(place)] for place, key in enumerate(network.keys)})
    return new


def _trainer_of_version_1(old: Arrays, network: Network, card: Card) -> Arrays:
    """Its variables were numbered in Keras's order: the model's weights, then the optimiser's."""
    keys = [variable.path.replace("/", ".") for variable in KerasNetwork(network.shape).model.weights]
    if card.settings["optimizer"] == "adam":
        moments = [f"{moment}.{key}" for key in keys for moment in ("momentum", "velocity")]
    else:
        shapes = dict(zip(network.keys, network.weights, strict=True))
        by_adam = {key: shapes[key].ndim != 2 or HEAD in key for key in keys}
        moments = [
            f"{moment}.{key}" for key in keys for moment in ("momentum", "velocity")[: 1 + by_adam[key]]
        ]
    names = [*(f"weights.{key}" for key in keys), "iterations", "learning_rate", *moments]
    new = {name: old[f"variables.{place}"] for place, name in enumerate(names)}
    for place, key in enumerate(network.keys):  # without averaging, the stored average is stale
        new[f"ema.{key}"] = old[f"average.{place}"] if card.settings["averaging"] else new[f"weights.{key}"]
    return new | {"updates": old["updates"], "inherited_updates": np.array(0)}


MIGRATIONS: dict[int, Callable[[Arrays, Card], Arrays]] = {1: _from_version_1}
