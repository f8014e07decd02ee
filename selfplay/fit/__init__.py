"""Fits the app's function from a position to how the game ends. `python3 run.py fit`"""
