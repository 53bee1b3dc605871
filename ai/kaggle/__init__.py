"""Making an agent for Kaggle's ConnectX competition."""
