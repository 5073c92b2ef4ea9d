"""The screens that games build on, and those that they share."""
