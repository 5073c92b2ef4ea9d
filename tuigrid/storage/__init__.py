"""What tuigrid remembers: the store, records and statistics, exports and replay files."""
