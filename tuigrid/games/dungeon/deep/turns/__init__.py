"""What happens in a turn under the deep rules."""
