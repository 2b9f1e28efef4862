"""The rating formula, the ledger and the leaderboards."""
