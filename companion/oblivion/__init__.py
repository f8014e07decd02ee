"""The rules of Eminent Domain: Oblivion."""
