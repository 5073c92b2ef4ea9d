"""The parts of the lists of levels and solutions."""
