"""The Clout tab, and hands of Clout wherever they show."""
