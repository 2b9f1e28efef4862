"""What every socket has in common: admission, limits, announcements and presence."""
