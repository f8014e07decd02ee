"""A look at the table: its figures, and when to ask for one."""
