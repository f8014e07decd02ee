"""How a game will probably end, going by games between programs. `selfplay/fit` writes the weights."""
