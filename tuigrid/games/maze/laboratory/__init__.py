"""Studying a search: going to any moment of it, comparing solvers, and marking a route."""
