"""The screens and parts that every game has."""
