"""The settings by subject, for a form or a table."""

from ai.settings.learners import Settings

_GROUPS = {
    "The main ones": "learning_rate alpha width depth simulations gamma epsilon_decay",
    "Network": "network skips encoding networks output dueling illegal_moves",
    "Exploration": "epsilon epsilon_min epsilon_is initial_value slips noise",
    "Search": "exploration softness sharpness search_growth",
    "Targets": "target gamma_start gamma_games target_sync_games target_side value_lambda",
    "Updates and replay": "optimizer settling weight_decay batch_size memory priority updates_per_game reuse "
    "batch_growth averaging mirror",
    "Rewards": "win_reward loss_reward draw_reward move_reward forward_reward back_reward illegal_reward",
    "Games": "opponent side opponent_slips opponent_haste starts boards random_opening revisit drill "
    "drill_lines resign",
    "Starting and saving": "start_from start_side inherit keep save_every_games min_visits max_states",
    "Speed": "threads parallel_games workers precision",
}


def grouped(settings: type[Settings]) -> dict[str, list[str]]:
    """The names under each title, the most important first."""
    own = {
        title: [name for name in names.split() if name in settings.model_fields]
        for title, names in _GROUPS.items()
    }
    return {title: names for title, names in own.items() if names}
