"""The screens and sidebars that inspect a search, compare solvers, and run a program."""
