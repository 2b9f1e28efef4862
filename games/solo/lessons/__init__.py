"""The lessons' pages. Their scripts are in `games.lessons`."""
