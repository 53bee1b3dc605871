"""One module for each game: its board view, rules cards and set-up controls. The first screen imports them,
so they import the rules late.
"""
