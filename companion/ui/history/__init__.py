"""Past games, statistics and backups."""
