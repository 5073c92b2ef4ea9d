"""The screens and the art of Tanks."""
