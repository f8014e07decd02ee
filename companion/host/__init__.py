"""Ways to put the screens on a phone."""
