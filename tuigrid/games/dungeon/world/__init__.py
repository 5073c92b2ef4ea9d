"""The things that a dungeon is made of: floors, monsters, loot and the hero."""
