"""What happens in a tick of a battle."""
