"""The laws that the classic, normal and hard rules share: eight rooms a floor, and rolled blows."""
