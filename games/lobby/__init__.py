"""Where people find games."""
