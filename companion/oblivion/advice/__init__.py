"""Suggestions for a Politics role."""
