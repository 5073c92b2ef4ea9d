"""Small games that show how to build on the platform."""
