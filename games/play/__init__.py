"""A game in progress: its one writer, its clock, and what each viewer is shown."""
