"""The tree search beside mctx with pgx, and beside OpenSpiel's C++ MCTSBot.

uv run --group peers python -m benchmarks.search
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from ai.models import store  # noqa: F401 (it keeps each matrix product on one core, as in training)
from ai.models.network_model import PolicyValueNetwork
from ai.players.catalog import make_player
from ai.search.forest import Forest, new_cache
from ai.settings.presets import settings_for
from game.base import is_over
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


def our_self_play():
    """Visits kept from earlier moves are not counted, and the cache is emptied at each move."""
    rng = np.random.default_rng(0)
    model = PolicyValueNetwork(
        GAME, settings_for(CONNECT4, "alphazero", changes={"width": WIDTH, "depth": 3}), rng
    )

    def play(rng):
        states = GAME.start()[None].repeat(GAMES // THREADS, axis=0)
        forest, cache, simulations = Forest(GAME, states, SIMULATIONS), new_cache(GAME, 2**16), 0
        for _ in range(PLIES):
            cache.keys.fill(0)
            forest.plant(np.arange(len(states)), states)
            forest.search(partial(model.evaluate, GAME), cache, SIMULATIONS, leaves=2)
            simulations += forest.trees.nodes["visits"][:, 0].sum()
            states = GAME.step(states, GAME.random_moves(states, rng))
            states[is_over(states)] = GAME.start()
        return simulations

    with ThreadPoolExecutor(THREADS) as threads:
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
        ("self-play simulations", our_self_play(), "mctx with pgx", mctx_self_play()),
    ):
        print(f"{what} a second: ours {ours:,.0f}, {peer} {theirs:,.0f}, {ours / theirs:.1f} times")
