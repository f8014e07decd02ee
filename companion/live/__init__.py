"""Open games, shared by the screens that show them."""
