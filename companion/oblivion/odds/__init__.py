"""The odds of the Clout bag, from one player's seat."""
