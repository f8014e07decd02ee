"""The exploration rules of Twilight Imperium, third edition."""
