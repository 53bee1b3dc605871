"""What goes on behind a screen, without pygame: a game in play, a review, the running jobs."""
