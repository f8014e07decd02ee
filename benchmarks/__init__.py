"""Speed and size, each figure beside its target. Run with `python3 run.py bench`."""
