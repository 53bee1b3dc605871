"""The exact solver of Connect X, for boards that fit in 64 bits."""
