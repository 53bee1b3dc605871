"""Rules, notation and game records."""
