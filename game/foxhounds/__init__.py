"""Fox and Hounds, with one fox or two."""
