"""Oblivion Companion: an unofficial table aid for Eminent Domain: Oblivion."""
