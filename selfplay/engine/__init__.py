"""The whole game, written from the rulebooks. It shares no code with the app, so that each checks the other."""
