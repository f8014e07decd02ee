"""The one error that users are meant to read."""


class BadInput(ValueError):
    """Something a user typed, chose or handed in cannot be used. The message says why, in plain words."""
