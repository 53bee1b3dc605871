"""The tree search beside mctx with pgx, and beside OpenSpiel's C++ MCTSBot.

uv run --group peers python -m benchmarks.search
"""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from ai.learners.self_play import ROUNDS, SelfPlay
from ai.models.network_model import PolicyValueNetwork, sample_positions
from ai.players.catalog import make_player
from ai.settings.presets import settings_for
from game.catalog import load_game

GAME = load_game("connectx")
GAMES, SIMULATIONS, WIDTH, PLIES, THREADS = 512, 64, 256, 20, 2
ROLLOUTS = 50_000


def per_second(work):
    """The best of three, after a run that compiles."""
    work()
    rates = []
    for _ in range(3):
        began = time.perf_counter()
        rates.append(work() / (time.perf_counter() - began))
    return max(rates)


def our_self_play(precision):
    """Training's own self-play. It counts only the simulations that ask the network, as all of mctx's do."""
    changes = {"width": WIDTH, "depth": 3, "simulations": SIMULATIONS, "encoding": "pieces"}
    rng, settings = np.random.default_rng(0), settings_for(GAME, "alphazero", changes=changes)
    model = PolicyValueNetwork(GAME, settings, rng)
    calls = PLIES * SIMULATIONS // ROUNDS

    def play(rng):
        games = SelfPlay(GAME, GAMES // THREADS, settings, rng)
        evaluate = (
            model.in_8_bits(GAME, sample_positions(GAME))
            if precision == "int8"
            else model.through(model.networks[0], GAME)
        )
        for _ in range(calls):
            games.play(evaluate)
        return calls * ROUNDS * len(games.leaves)

    with ThreadPoolExecutor(THREADS) as threads, threadpool_limits(1, "blas"):
        return per_second(lambda: sum(threads.map(play, rng.spawn(THREADS))))


def mctx_self_play():
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env, rng = pgx.make("connect_four"), np.random.default_rng(0)
    sizes = [(84, WIDTH), (WIDTH, WIDTH), (WIDTH, WIDTH), (WIDTH, 8)]
    weights = [jnp.asarray(rng.normal(0, size[0] ** -0.5, size), jnp.float32) for size in sizes]

    def network(state):
        units = state.observation.reshape(GAMES, -1).astype(jnp.float32)
        for matrix in weights[:-1]:
            units = jax.nn.relu(units @ matrix)
        outputs = units @ weights[-1]
        return jnp.where(state.legal_action_mask, outputs[:, :-1], -1e9), jnp.tanh(outputs[:, -1])

    def expand(_, _key, action, state):
        mover, state = state.current_player, jax.vmap(env.step)(state, action)
        logits, value = network(state)
        reward, discount = state.rewards[jnp.arange(GAMES), mover], jnp.where(state.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(
            reward=reward, discount=discount, prior_logits=logits, value=value
        ), state

    @jax.jit
    def move(key, state):
        logits, value = network(state)
        root = mctx.RootFnOutput(prior_logits=logits, value=value, embedding=state)
        found = mctx.muzero_policy(
            None, key, root, expand, SIMULATIONS, invalid_actions=~state.legal_action_mask
        )
        action = act_randomly(key, state.legal_action_mask)
        return found.action, jax.vmap(auto_reset(env.step, env.init))(
            state, action, jax.random.split(key, GAMES)
        )

    def play():
        state = jax.vmap(env.init)(jax.random.split(jax.random.key(0), GAMES))
        for key in jax.random.split(jax.random.key(1), PLIES):
            _, state = jax.block_until_ready(move(key, state))
        return GAMES * SIMULATIONS * PLIES

    return per_second(play)


def our_rollouts():
    def search():
        roots = make_player(GAME, "mcts", ROLLOUTS).analyse(GAME.start()[None], np.random.default_rng(0))
        return roots.visits.sum()

    return per_second(search)


def open_spiel_rollouts():
    import pyspiel

    game = pyspiel.load_game("connect_four")
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, ROLLOUTS, 1000, True, 0, False)
    return per_second(lambda: bot.mcts_search(game.new_initial_state()).explore_count)


if __name__ == "__main__":
    for what, ours, peer, theirs in (
        ("rollouts", our_rollouts(), "OpenSpiel", open_spiel_rollouts()),
        ("self-play simulations in int8", our_self_play("int8"), "mctx in float32", mctx := mctx_self_play()),
        ("self-play simulations in float32", our_self_play("float32"), "mctx in float32", mctx),
    ):
        print(f"{what} a second: ours {ours:,.0f}, {peer} {theirs:,.0f}, {ours / theirs:.1f} times")
