"""The exact solver of Connect X."""
