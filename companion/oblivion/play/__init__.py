"""The rules of play: the moves, and what follows from them."""
