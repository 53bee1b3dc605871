"""Connect X, by Kaggle's rules."""
