"""Studies: groups of ordinary training runs, compared over seeds. The published experiments are such."""
