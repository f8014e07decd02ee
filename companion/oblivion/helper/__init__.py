"""What is in force, what is allowed, and the reference."""
