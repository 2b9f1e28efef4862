"""The colours shared by every deck and the brand."""

FELT = "#0f3d2e"
DEEP_FELT = "#08251c"
IVORY = "#fbf6e9"
INK = "#1d2420"
BRASS = "#d4af5f"
PALE_BRASS = "#edd187"  # a wild's face: light enough for every suit's colour to read on it
PLUM = "#54245e"  # a Steal card's face, which no suit shares
ASH = "#8d908a"

# Short forms, as nearly every card repeats one.
BLACK = "#222"
WHITE = "#fff"
RED = "#b12"
GREEN = "#173"
BLUE = "#15b"
YELLOW = "#fb1"

CURRENT = "currentColor"  # lets one part serve all four suits
