"""Measuring how well a player plays."""
