"""What each experiment trains. An arm is nothing but a method, a preset and some settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ai.settings.presets import as_text, settings_for
from game.catalog import load_game
from game.errors import UserError, quoted

_BIEL = "biel-2018"
_FOX, _HOUNDS = 0, 1


@dataclass(frozen=True)
class Arm:
    label: str
    method: str
    preset: str | None = None
    changes: Mapping[str, str] = field(default_factory=dict)
    published: str = ""
    builds_on: str | None = None
    """The label of an earlier arm, whose model this one starts from."""


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    game: str
    side: int
    """Whose results it is about."""
    arms: tuple[Arm, ...]
    games: int = 100_000
    seeds: int = 1

    def resized(self, games: int | None, seeds: int | None) -> "Experiment":
        return replace(self, games=self.games if games is None else games, seeds=seeds or self.seeds)


def _ablation() -> tuple[Arm, ...]:
    """From Biel's Double DQN to ours. Each arm keeps the changes of those before it."""
    ours = settings_for(load_game("fox-hounds"), "ddqn")
    steps = {
        "+ large batches": "parallel_games batch_size updates_per_game memory target_sync_games target_side",
        "+ linear output, masks, rewards of 1": (
            "output illegal_moves win_reward loss_reward forward_reward back_reward"
        ),
        "+ relative one-hot squares, 3 × 128": "encoding width depth",
        "+ one network, negamax, our exploration": "networks target epsilon_is epsilon epsilon_min starts",
    }
    changes = {"save_every_games": "0"}
    arms = [Arm("Biel's Double DQN", "ddqn", _BIEL, changes)]
    for label, names in steps.items():
        changes = changes | {name: as_text(getattr(ours, name)) for name in names.split()}
        arms.append(Arm(label, "ddqn", _BIEL, changes))
    return (*arms, Arm("+ Muon, dueling, priorities, rising discount (ours)", "ddqn"))


def _biel(label: str, method: str, published: str = "", builds_on: str | None = None, **changes: str) -> Arm:
    return Arm(label, method, _BIEL, {"save_every_games": "0", **changes}, published, builds_on)


_HOUNDS_ALONE = {"opponent": "random", "side": "hounds"}
_TRAINED_HOUNDS = _biel("Hounds, against a random fox", "dqn", "45% against random", None, **_HOUNDS_ALONE)

EXPERIMENTS = (
    Experiment(
        "biel-5.1",
        "A learning fox against random hounds",
        "fox-hounds",
        _FOX,
        (_biel("Biel's fox", "dqn", "random hounds cannot compete", opponent="random", side="fox"),),
    ),
    Experiment(
        "biel-5.2",
        "Learning hounds against a random fox",
        "fox-hounds",
        _HOUNDS,
        (
            replace(_TRAINED_HOUNDS, label="Biel's hounds"),
            _biel(
                "With ±5 for the fox's steps",
                "dqn",
                "about 10% against random",
                None,
                forward_reward="0.25,-5",
                back_reward="-0.5,5",
                **_HOUNDS_ALONE,
            ),
            _biel(
                "With a penalty for illegal moves", "dqn", "", None, illegal_moves="penalty", **_HOUNDS_ALONE
            ),
        ),
    ),
    Experiment(
        "biel-5.3",
        "Learning hounds against a learning fox",
        "fox-hounds",
        _HOUNDS,
        (
            _biel("Both from nothing", "dqn", "about 3% in training"),
            _TRAINED_HOUNDS,
            _biel(
                "Those hounds, a fresh fox",
                "dqn",
                "under 4% in training",
                _TRAINED_HOUNDS.label,
                start_side="hounds",
            ),
        ),
    ),
    Experiment(
        "biel-5.4",
        "Double DQN hounds against a learning fox",
        "fox-hounds",
        _HOUNDS,
        (_biel("Biel's Double DQN", "ddqn", "about 3% in training"),),
    ),
    Experiment(
        "hennessey",
        "A Q-table moving first at Connect Four",
        "connectx",
        0,
        (
            Arm(
                "Trained against random",
                "q-table",
                None,
                {"side": "first"},
                "96% against random, 58% against rules",
            ),
            Arm("Trained against rules", "q-table", None, {"side": "first", "opponent": "rules"}),
        ),
        games=1_000_000,
        seeds=5,
    ),
    Experiment("ablation", "What rescues the hounds", "fox-hounds", _HOUNDS, _ablation(), seeds=3),
)


def find_experiment(name: str) -> Experiment:
    for experiment in EXPERIMENTS:
        if experiment.name == name.strip().lower():
            return experiment
    names = ", ".join(experiment.name for experiment in EXPERIMENTS)
    raise UserError(f"there is no experiment {quoted(name)}: choose from {names}")
