"""What the store keeps about a level, and how it follows the level into any copy of it."""
