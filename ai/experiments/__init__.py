"""The published experiments, as groups of ordinary training runs."""
