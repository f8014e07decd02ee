"""The Clout bag simulator: odds, trial draws and simulation, with or without a game."""
