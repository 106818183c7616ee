"""UCI engines."""
