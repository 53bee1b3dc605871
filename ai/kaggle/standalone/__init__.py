"""The modules that only the exported agent runs. They, and all that they import, need only NumPy."""
