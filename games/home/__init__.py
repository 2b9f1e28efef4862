"""The pages that stand alone: the front page, the rules and the app manifest."""
