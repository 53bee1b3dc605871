"""The settings of each method. Names and meanings are stored with every run, so they stay as they are.

A default here is what a run means that was stored without the setting. Today's usual values are in `presets`
and in each game's profile.
"""

import difflib
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from game.errors import UserError, quoted
from game.files import first_problem

SIDE_NAMES = ("first", "second")

_MOST_BOARDS = 32
_SIDE_WORDS = {"fox": "first", "foxes": "first", "red": "first", "hounds": "second", "yellow": "second"}
_SIDE_NUMBERS = {"both": (0, 1), "first": (0,), "second": (1,)}


def _per_side(value: Any) -> Any:
    """One number serves both sides; two are the first side's and the second's."""
    if isinstance(value, str | int | float):
        numbers = str(value).split(",")
        return numbers * 2 if len(numbers) == 1 else numbers
    return value


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _side(value: Any) -> Any:
    return _SIDE_WORDS.get(_word(value), _word(value)) if isinstance(value, str) else value


Word = BeforeValidator(_word)
Reward = Annotated[float, Field(ge=-1e4, le=1e4)]
PerSide = Annotated[tuple[Reward, Reward], BeforeValidator(_per_side)]
Chance = Annotated[float, Field(ge=0, le=1)]
ChancePerSide = Annotated[tuple[Chance, Chance], BeforeValidator(_per_side)]
Sides = Annotated[Literal["both", "first", "second"], BeforeValidator(_side)]


def side_numbers(sides: str) -> tuple[int, ...]:
    return _SIDE_NUMBERS[sides]


def _setting(default: Any, explanation: str, low: float | None = None, high: float | None = None) -> Any:
    return Field(default, description=explanation, ge=low, le=high)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    parallel_games: int = _setting(512, "Games played side by side.", 1, 8192)
    start_from: str = _setting("", "A saved model to start from. Empty starts from nothing.")
    inherit: bool = _setting(
        True, "With start_from: exploration, discount and learning rate go on from where that model ended."
    )
    threads: int = _setting(0, "The cores to use. 0: all that there are.", 0, 256)
    random_opening: float = _setting(
        0.0, "Games begin with random moves, up to this share of the longest game.", 0, 0.9
    )
    keep: Annotated[Literal["best", "latest"], Word] = _setting(
        "best", "With best, hounds that are proved unbeatable give way only to others that are."
    )
    save_every_games: int = _setting(0, "Also save after this many games. 0: only by the clock.", 0, 10**9)

    @classmethod
    def checked(cls, method: str, values: Mapping[str, Any]) -> Self:
        for name in values.keys() - cls.model_fields.keys():
            close = difflib.get_close_matches(name, cls.model_fields, 1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise UserError(f"{method} has no setting {quoted(name)}{hint}")
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise UserError(f"setting {first_problem(error)}") from error


class NetworkSettings(Settings):
    network: Annotated[Literal["dense", "cnn"], Word] = _setting(
        "dense", "Fully connected layers, or a residual convolutional network."
    )
    width: int = _setting(128, "Units in each dense layer, or filters in each convolution.", 4, 1024)
    depth: int = _setting(3, "Dense layers, or residual blocks of two convolutions.", 1, 20)
    skips: bool = _setting(False, "Add each dense layer's input to its output (residual connections).")
    encoding: Annotated[Literal["pieces", "threats", "full", "relative", "biel"], Word] = _setting(
        "pieces",
        "What the network is shown: the pieces, their threats too, or every plane (a cnn needs full). "
        "For Fox and Hounds also the pieces relative to the rearmost hound, or Biel's 64 numbers.",
    )
    optimizer: Annotated[Literal["muon", "adam"], Word] = _setting(
        "muon", "Muon evens out the directions of each layer's update, and learns in fewer steps."
    )
    precision: Annotated[Literal["full", "low"], Word] = _setting(
        "full",
        "Low is quicker: bfloat16 gradients where the hardware has them, and AlphaZero's self-play in int8.",
    )
    learning_rate: float = _setting(0.001, "The optimiser's step size.", 1e-7, 1)
    settling: int = _setting(
        0,
        "After this many updates the step size falls as 1 / sqrt(updates) (learning rate decay). 0: never.",
        0,
        10**9,
    )
    weight_decay: float = _setting(0.0, "How strongly weights are drawn towards zero.", 0, 1)
    batch_size: int = _setting(512, "Positions in each update.", 1, 16384)
    memory: int = _setting(
        200_000, "Positions that the replay buffer holds (replay capacity).", 100, 50_000_000
    )
    averaging: int = _setting(
        0, "The saved network is the average (EMA) over about this many updates. 0: the latest.", 0, 10**6
    )

    @model_validator(mode="after")
    def _network_fits(self) -> Self:
        if self.network == "cnn" and self.encoding != "full":
            raise ValueError("encoding: a cnn needs encoding=full")
        if self.network == "cnn" and self.width > 256:
            raise ValueError("width: a cnn has at most 256 filters")
        if self.batch_size > self.memory:
            raise ValueError("batch_size: it cannot be larger than memory")
        return self


class QSettings(Settings):
    """What every Q-learner shares: whom it plays, how it explores, and what it is rewarded for."""

    opponent: str = _setting("self", "Whom it plays: self, or any player, such as random or model:NAME.")
    opponent_slips: float = _setting(0.0, "The chance that a chosen opponent moves at random.", 0, 1)
    opponent_haste: float = _setting(
        0.0, "The chance that a searching opponent moves on its first impression, which is far quicker.", 0, 1
    )
    side: Sides = _setting("both", "Which side it takes against a chosen opponent.")
    starts: Annotated[Literal["all", "given"], Word] = _setting(
        "all", "Begin games from every start of the board, or only from the named game's."
    )
    target: Annotated[Literal["negamax", "own-turn"], Word] = _setting(
        "negamax",
        "Value a move by the other side's best reply, negated, or by the position at its own next turn.",
    )
    gamma: float = _setting(0.98, "The discount: what a reward one step later is worth.", 0, 1)
    epsilon: float = _setting(1.0, "Epsilon at the start.", 0, 1)
    epsilon_min: ChancePerSide = _setting(
        (0.1, 0.1), "Its floor. Two numbers set the sides apart, as in 0.3,0.03."
    )
    epsilon_decay: float = _setting(0.9998, "Epsilon is multiplied by this after each game.", 0, 1)
    epsilon_is: Annotated[Literal["random", "greedy"], Word] = _setting(
        "random", "Whether epsilon is the chance of a random move or, as for Biel, of the best one."
    )
    win_reward: PerSide = _setting((1, 1), "The reward for a win; one number, or one for each side.")
    loss_reward: PerSide = _setting((-1, -1), "For a loss.")
    draw_reward: PerSide = _setting((0, 0), "For a draw.")
    move_reward: PerSide = _setting((0, 0), "For a move after which the game goes on.")
    forward_reward: PerSide = _setting((0, 0), "When a fox steps forward: the fox's, then the hounds'.")
    back_reward: PerSide = _setting((0, 0), "When a fox steps back: the fox's, then the hounds'.")

    @model_validator(mode="after")
    def _sides_fit(self) -> Self:
        if self.opponent == "self" and self.side != "both":
            raise ValueError("side: self-play trains both sides; choose an opponent to train one")
        if max(self.epsilon_min) > self.epsilon:
            raise ValueError("epsilon_min: it cannot be larger than epsilon")
        return self


class QTableSettings(QSettings):
    alpha: float = _setting(0.9, "The learning rate: how far a value moves towards its target.", 0, 1)
    initial_value: float = _setting(1.0, "What a new row is filled with.", -1e4, 1e4)
    min_visits: int = _setting(
        0, "The saved model leaves out rows that it has moved from less often. The run keeps them.", 0, 10**6
    )
    max_states: int = _setting(4_000_000, "A table of this many rows takes no more.", 1, 8_000_000)


class DqnSettings(NetworkSettings, QSettings):
    networks: Annotated[Literal["shared", "per-side"], Word] = _setting(
        "shared", "One network for both sides, or one for each."
    )
    start_side: Sides = _setting("both", "With a network per side: which of them start_from provides.")
    output: Annotated[Literal["linear", "softmax"], Word] = _setting(
        "linear", "The last layer. A softmax cannot leave 0 to 1, so it cannot reach most targets."
    )
    dueling: bool = _setting(True, "Learn the position's value once, and add each move's advantage to it.")
    illegal_moves: Annotated[Literal["mask", "zero", "penalty"], Word] = _setting(
        "mask", "Leave illegal moves out, set their outputs to zero, or let it try them and be punished."
    )
    mirror: bool = _setting(False, "Also learn from mirror images, in a game that has them (augmentation).")
    illegal_reward: Reward = _setting(-1.0, "The punishment, with illegal_moves=penalty.")
    gamma_start: float = _setting(0.8, "The discount begins here and rises to gamma.", 0, 1)
    gamma_games: int = _setting(
        0, "The games over which the discount rises. 0: gamma from the start.", 0, 10**9
    )
    priority: float = _setting(
        1.0,
        "How strongly replay favours what the network gets wrong (prioritised replay's alpha). "
        "0: not at all.",
        0,
        3,
    )
    updates_per_game: float = _setting(0.1, "Updates of each network for each finished game.", 0.001, 100)
    target_sync_games: int = _setting(
        500, "Games between copies to the target network. 0: no target network.", 0, 10**9
    )
    target_side: Sides = _setting("both", "With a network per side: which of them have a target network.")

    @model_validator(mode="after")
    def _networks_fit(self) -> Self:
        if self.networks == "per-side" and self.target == "negamax":
            raise ValueError("target: negamax needs networks=shared; set target=own-turn")
        if self.networks == "shared" and self.start_side != "both":
            raise ValueError("start_side: it needs networks=per-side")
        return self


class AlphaZeroSettings(NetworkSettings):
    boards: str = _setting(
        "", "More boards to train on, as in 6x5x4,9x7x5. It needs a cnn, which then plays any board."
    )
    simulations: int = _setting(16, "How much it searches for each move of self-play.", 2, 10_000)
    exploration: float = _setting(
        1.0, "How much the search favours moves that it has tried little (c_puct).", 0, 20
    )
    softness: float = _setting(
        2.0,
        "The search divides logits by this (policy temperature), so that it tries unlikely moves too.",
        0.1,
        10,
    )
    noise: float = _setting(0.25, "The share of Dirichlet noise in the priors at the root.", 0, 1)
    sharpness: float = _setting(
        16.0,
        "How strongly the policy is drawn to moves that search values higher (Gumbel AlphaZero's "
        "sigma). 0: to visits.",
        0,
        100,
    )
    revisit: float = _setting(
        0.0, "The chance that a game starts where the network was most wrong about the last one.", 0, 0.95
    )
    resign: float = _setting(0.0, "The chance, at each move of a game that is decided, that it ends.", 0, 1)
    drill: float = _setting(
        0.0, "The share of games that start where the network, alone against every reply, errs most.", 0, 1
    )
    drill_lines: int = _setting(
        2000, "The most lines that are followed to find those positions.", 10, 200_000
    )
    slips: ChancePerSide = _setting(
        (0.02, 0.02), "The chance of a random move later in a game, for each side."
    )
    value_lambda: float = _setting(
        0.85,
        "The value target (TD lambda): from the search's own value (0) to how the game went on (1).",
        0,
        1,
    )
    reuse: float = _setting(
        3.0, "How many times a position is learned from, on average (replay ratio).", 0.1, 100
    )
    batch_growth: int = _setting(
        1,
        "batch_size doubles every 5,000 updates, up to this many times its size. Large batches cost less.",
        1,
        16,
    )
    search_growth: int = _setting(
        1,
        "simulations doubles after 10,000 updates and every 5,000 more, up to this many times its size. "
        "reuse grows as the square root of that.",
        1,
        16,
    )
    workers: int = _setting(
        0, "Groups of parallel_games games, which threads play. 0: one for each thread.", 0, 256
    )

    @model_validator(mode="after")
    def _search_fits(self) -> Self:
        if self.boards.count(",") >= _MOST_BOARDS:
            raise ValueError(f"boards: there can be at most {_MOST_BOARDS}")
        if self.boards and self.network != "cnn":
            raise ValueError("boards: only network=cnn can learn several boards")
        if self.encoding == "biel":
            raise ValueError("encoding: biel is for dqn and ddqn only")
        return self
