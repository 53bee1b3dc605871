"""Measurements. Each module says how to run it; docs/results.md has the figures."""
