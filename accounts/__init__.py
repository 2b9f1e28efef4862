"""Who you are. This app never imports `games`."""
