"""The screens of a tracked game of Oblivion."""
