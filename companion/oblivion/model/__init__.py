"""What a game is made of: its words, cards, state and facts."""
