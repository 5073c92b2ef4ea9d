"""What a dungeon is made of: floors, monsters, loot and the hero."""
