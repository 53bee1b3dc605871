"""Monte Carlo tree search, for any game and any evaluator."""
