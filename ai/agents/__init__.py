"""Other people's agents: Python files in the style of Kaggle, each run in a process of its own."""
