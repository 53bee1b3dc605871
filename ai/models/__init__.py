"""What training produces, and where it is kept."""
