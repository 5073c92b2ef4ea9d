"""Making a floor for the deep rules."""
