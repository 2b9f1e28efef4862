"""The faces that a person can wear. Each key names a picture, static/faces/<key>.svg."""

# Somebody who has not chosen gets one by its place here, so a new face changes those defaults.
CHOICES = (
    "fox", "owl", "bear", "cat", "frog", "lion", "hare", "penguin",
    "pig", "stag", "badger", "elephant", "hound", "panda", "bull", "walrus",
)  # fmt: skip
BOT = "bot"
NOBODY = "nobody"  # a deleted account, or a name in an uploaded record


def chosen_or_default(chosen: str, user_id: int) -> str:
    return chosen if chosen in CHOICES else CHOICES[user_id % len(CHOICES)]
