"""The screens of the Twilight Imperium 3 exploration table."""
