"""Runs: a learner, its folder, its measurements and its thread."""
