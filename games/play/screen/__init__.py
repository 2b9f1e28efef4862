"""What a viewer is shown. Everything here works from a Perspective, never from a State."""
