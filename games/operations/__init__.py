"""Keeping a site running: health, housekeeping and checks on stored games."""
