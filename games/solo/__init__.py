"""What one person can play alone."""
