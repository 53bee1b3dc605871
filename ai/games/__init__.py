"""One profile for each game: its solver, levels, models and default settings."""
