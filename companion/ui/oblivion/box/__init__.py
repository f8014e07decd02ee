"""My box: the cards and figures that only their owners can read."""
