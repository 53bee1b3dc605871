"""Players, search, solvers, learners, the model store and background jobs."""
