"""The chances of drawing from a bag, exact or by trial."""
