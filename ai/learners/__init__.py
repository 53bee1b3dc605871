"""The learning algorithms. They know nothing of files, screens or solvers."""
