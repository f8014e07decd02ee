"""The local day of a time in seconds since 1970."""

from datetime import date

from companion.core.summary import Details


def day(at: float) -> str:
    """Such as 4 Jan 2025."""
    return date.fromtimestamp(at).strftime("%d %b %Y").lstrip("0")


def iso_day(at: float) -> str:
    return date.fromtimestamp(at).isoformat()


def day_of(details: Details) -> str | None:
    """Of a game, if it was told."""
    return None if details.played is None else iso_day(details.played)
