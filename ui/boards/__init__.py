"""Board views. They hold no rules: they are told the pieces, the legal moves and the last move."""
