"""What happens in a turn of the dungeon."""
