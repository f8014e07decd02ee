"""What any table needs, whatever the game."""
