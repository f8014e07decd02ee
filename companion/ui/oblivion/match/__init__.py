"""Match the table, and the short look that the app asks for."""
