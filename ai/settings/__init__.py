"""Every setting of every learner, explained where it is declared."""
