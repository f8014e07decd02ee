"""What screens are made of: widgets, colours, and redrawing only what changed."""
