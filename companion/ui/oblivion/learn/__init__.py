"""How to play: illustrated lessons, then a Politics role with a coach."""
