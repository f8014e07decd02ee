"""The rules helper: what is in force, what is allowed, suggestions and the reference."""
