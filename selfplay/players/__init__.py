"""Programs that play. They look only at their own cards and at what lies on the table."""
