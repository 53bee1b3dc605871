"""What every game must do. A new game joins by adding its names to GAMES."""

import numpy as np
import pytest

from game.base import is_over, payoffs, to_move
from game.catalog import FAMILIES, load_game
from game.errors import IllegalMoveError
from game.foresight import DRAWS, LOSES, OPEN, WINS, move_outcomes
from game.record import Record
from game.state import NO_MOVE
from tests.pawns import registered

GAMES = [
    *("fox-hounds", "fox-hounds:c8", "fox-hounds:e8", "fox-hounds:g8", "fox-hounds:2v7"),
    *(
        "connectx",
        "connectx:3x3x2",
        "connectx:3x16x16",
        "connectx:16x3x5",
        "connectx:10x7x5",
        "connectx:16x16x6",
    ),
    "pawns",
]


@pytest.fixture(autouse=True, scope="module")
def with_pawns():
    with registered():
        yield


@pytest.fixture(params=GAMES)
def records(request, rng):
    game = load_game(request.param)
    records = [Record(game) for _ in range(6)]
    for record in records:
        while not record.outcome:
            record.play(game.random_moves(record.state[None], rng)[0])
    return records


def ongoing_states(records):
    return np.array([state for record in records for state in record.states[:-1]])


def test_every_family_is_covered():
    assert {load_game(name).family for name in GAMES} == set(FAMILIES)


def test_sides_alternate_until_an_outcome_with_a_reason(records):
    for record in records:
        game, states = record.game, np.array(record.states)
        assert load_game(game.name).name == game.name
        assert to_move(states).tolist() == [ply % 2 for ply in range(len(states))]
        assert is_over(states).tolist() == [False] * len(record.actions) + [True]
        assert len(record.actions) <= game.max_plies
        assert record.outcome.reason.endswith(".")
        assert (
            payoffs(record.state, 0)
            == -payoffs(record.state, 1)
            == {0: 1, 1: -1, None: 0}[record.outcome.winner]
        )
        assert set(record.outcome.cells) <= game.pieces(record.state).keys()
        assert not game.legal(record.state[None]).any()


def test_masks_and_move_lists_agree(records):
    game, states = records[0].game, ongoing_states(records)
    for mask, moves in zip(game.legal(states), game.moves(states), strict=True):
        assert 0 < mask.sum() <= game.max_moves
        assert moves[moves != NO_MOVE].tolist() == np.flatnonzero(mask).tolist()


def test_a_batch_steps_like_single_positions_and_is_left_alone(records):
    game, states = records[0].game, ongoing_states(records)
    untouched = states.copy()
    after = game.step(states, np.concatenate([record.actions for record in records]))
    assert np.array_equal(after, [state for record in records for state in record.states[1:]])
    assert np.array_equal(states, untouched)


def test_illegal_actions_are_refused(records):
    game = records[0].game
    for state in [*records[0].states[::5], records[0].state]:
        for action in [*np.flatnonzero(~game.legal(state[None])[0])[:8], -1, game.num_actions]:
            with pytest.raises(IllegalMoveError):
                game.step(state[None], np.array([action]))


def test_notation_round_trips(records):
    record = records[0]
    game = record.game
    assert [game.read_move(move) for move in record.moves()] == record.actions
    for ply in {*range(0, len(record.states), 3), len(record.actions)}:
        parsed = game.parse_position(record.position(ply))
        assert game.keys(parsed[None]) == game.keys(record.states[ply][None])
        assert is_over(parsed) == is_over(record.states[ply])


def test_the_board_changes_as_move_cells_says(records):
    record = records[0]
    game = record.game
    for ply, action in enumerate(record.actions):
        pieces = game.pieces(record.states[ply])
        source, target = game.move_cells(record.states[ply], action)
        assert pieces.get(target) != ply % 2 and (source is None or pieces.pop(source) == ply % 2)
        assert game.pieces(record.states[ply + 1]) == {**pieces, target: ply % 2}


@pytest.mark.parametrize("name", ["pieces", "threats", "full"])
def test_encodings_and_keys_tell_positions_apart(records, name):
    game, states = records[0].game, ongoing_states(records)
    encoding = game.encoding(name)
    planes = encoding.observe(states)
    assert planes.shape == (len(states), *encoding.shape) and planes.dtype == np.float32
    positions = {(int(to_move(state)), frozenset(game.pieces(state).items())) for state in states}
    assert len({plane.tobytes() for plane in planes}) == len(set(game.keys(states))) == len(positions)


def test_a_mirror_image_plays_the_same_with_actions_reversed(records):
    game, states = records[0].game, ongoing_states(records)
    actions = np.concatenate([record.actions for record in records])
    if game.symmetric:
        mirrored = game.step(game.mirror(states), game.num_actions - 1 - actions)
        assert np.array_equal(mirrored, game.mirror(game.step(states, actions)))
    else:
        with pytest.raises(NotImplementedError):
            game.mirror(states)


def test_foresight_agrees_with_playing_two_plies(records):
    game, states = records[0].game, ongoing_states(records)[-150:]
    parents, _, children = game.children(states)
    movers = to_move(states)[parents]
    expected = np.select(
        [payoffs(children, movers) > 0, payoffs(children, movers) < 0, is_over(children)],
        [WINS, LOSES, DRAWS],
        OPEN,
    )
    replied_to, _, grandchildren = game.children(children)
    expected[replied_to[payoffs(grandchildren, movers[replied_to]) < 0]] = LOSES
    assert np.array_equal(
        move_outcomes(game.rules, states, game.max_moves)[game.moves(states) != NO_MOVE], expected
    )
