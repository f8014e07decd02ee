"""What is told late, out of order or wrongly: where it belongs, and what putting it there changes."""
