"""How a match of several games stands. `games/lobby/series/` deals its games."""
