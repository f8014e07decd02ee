"""Entering planets and technologies, on the table or on the Score tab."""
