"""The mechanics of the classic, normal and hard rules: eight rooms a floor, and rolled blows."""
