"""Judges positions and games for a person, says why, and sets exercises."""
