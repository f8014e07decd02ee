"""Reading the records that people kept elsewhere: BG Stats files and score sheets."""
