"""Self-play that produces the files in `weights/`."""
