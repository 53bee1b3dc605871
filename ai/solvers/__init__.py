"""Exact solvers. They judge the learners and never teach them."""
