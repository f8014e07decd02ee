"""Saved games and preferences, in TinyDB over a replaceable back end."""
