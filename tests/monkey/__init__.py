"""Browsers that tap whatever is on screen, through whole games. A new feature joins in `deals`."""
