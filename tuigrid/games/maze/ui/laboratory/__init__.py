"""The interface that opens a search up, compares solvers, and runs a program."""
