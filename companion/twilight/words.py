"""What is known of the game before its rules are loaded."""

FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
