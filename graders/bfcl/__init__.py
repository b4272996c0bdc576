"""How arguments are held against a BFCL ground truth: strictly, or as the leaderboard does."""
