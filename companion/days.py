"""The local day of a time in seconds since 1970."""

from datetime import date


def day(at: float) -> str:
    """Such as 4 Jan 2025."""
    return date.fromtimestamp(at).strftime("%d %b %Y").lstrip("0")


def iso_day(at: float) -> str:
    return date.fromtimestamp(at).isoformat()
