"""Performance and rating change from a typed record."""
