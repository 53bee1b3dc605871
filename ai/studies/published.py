"""The published experiments, as ready-made studies."""

from ai.settings.presets import as_text, settings_for
from ai.studies.study import Arm, Study
from game.catalog import load_game
from game.errors import UserError, quoted

_BIEL = "biel-2018"
_NO_SAVES = {"save_every_games": "0"}
_HOUNDS_ALONE = {"opponent": "random", "side": "hounds"}


def _ablation() -> list[Arm]:
    """From Biel's Double DQN to ours. Each arm keeps the changes of those before it."""
    ours = settings_for(load_game("fox-hounds"), "ddqn")
    steps = {
        "+ large batches": "parallel_games batch_size updates_per_game memory target_sync_games target_side",
        "+ linear output, masks, rewards of 1": (
            "output illegal_moves win_reward loss_reward forward_reward back_reward"
        ),
        "+ relative one-hot squares, 3 × 96": "encoding width depth",
        "+ one network, negamax, our exploration": "networks target epsilon_is epsilon epsilon_min starts",
    }
    changes = _NO_SAVES
    arms = [Arm(label="Biel's Double DQN", method="ddqn", preset=_BIEL, changes=changes)]
    for label, names in steps.items():
        changes = changes | {name: as_text(getattr(ours, name)) for name in names.split()}
        arms.append(Arm(label=label, method="ddqn", preset=_BIEL, changes=changes))
    return [*arms, Arm(label="+ Muon, dueling, priorities, rising discount (ours)", method="ddqn")]


def _biel(
    label: str, published: str = "", method: str = "dqn", builds_on: int | None = None, **changes: str
) -> Arm:
    return Arm(
        label=label,
        method=method,
        preset=_BIEL,
        changes=_NO_SAVES | changes,
        published=published,
        builds_on=builds_on,
    )


def _trained_hounds(label: str, published: str = "45% against random", **changes: str) -> Arm:
    return _biel(label, published, "dqn", None, **_HOUNDS_ALONE, **changes)


def _table(label: str, published: str = "", **changes: str) -> Arm:
    return Arm(label=label, method="q-table", changes={"side": "first", **changes}, published=published)


def _study(name: str, title: str, arms: list[Arm], **more: object) -> tuple[str, Study]:
    usual = {"game": "fox-hounds", "side": 1, "games": 100_000, "seeds": 1}
    return name, Study.model_validate(
        {**usual, **more, "title": title, "arms": arms, "words": ["experiment", name]}
    )


EXPERIMENTS = dict(
    [
        _study(
            "biel-5.1",
            "A learning fox against random hounds",
            [_biel("Biel's fox", "random hounds cannot compete", opponent="random", side="fox")],
            side=0,
        ),
        _study(
            "biel-5.2",
            "Learning hounds against a random fox",
            [
                _trained_hounds("Biel's hounds"),
                _trained_hounds(
                    "With ±5 for the fox's steps",
                    "about 10% against random",
                    forward_reward="0.25,-5",
                    back_reward="-0.5,5",
                ),
                _trained_hounds("With a penalty for illegal moves", "", illegal_moves="penalty"),
            ],
        ),
        _study(
            "biel-5.3",
            "Learning hounds against a learning fox",
            [
                _biel("Both from nothing", "about 3% in training"),
                _trained_hounds("Hounds, against a random fox"),
                _biel("Those hounds, a fresh fox", "under 4% in training", builds_on=1, start_side="hounds"),
            ],
        ),
        _study(
            "biel-5.4",
            "Double DQN hounds against a learning fox",
            [_biel("Biel's Double DQN", "about 3% in training", "ddqn")],
        ),
        _study(
            "hennessey",
            "A Q-table moving first at Connect Four",
            [
                _table("Trained against random", "96% against random, 58% against rules"),
                _table("Trained against rules", opponent="rules"),
            ],
            game="connectx",
            side=0,
            games=1_000_000,
            seeds=5,
        ),
        _study("ablation", "What rescues the hounds", _ablation(), seeds=3),
    ]
)


def find_experiment(
    name: str, games: int | None = None, seeds: int | None = None, first_seed: int = 0
) -> Study:
    if (study := EXPERIMENTS.get(name.strip().lower())) is None:
        raise UserError(f"there is no experiment {quoted(name)}: choose from {', '.join(EXPERIMENTS)}")
    sizes = {"games": study.games if games is None else games, "seeds": seeds or study.seeds}
    return study.model_copy(update={**sizes, "first_seed": first_seed})
