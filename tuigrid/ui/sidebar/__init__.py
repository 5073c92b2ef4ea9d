"""Lines of clickable text, the parts made of them, and the panel that shows them."""
