"""What the editor does to levels and collections."""
