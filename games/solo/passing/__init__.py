"""Pass and play: two to four people who share one device."""
