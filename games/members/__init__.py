"""A member's own affairs: preferences, the account page, export and deletion."""
