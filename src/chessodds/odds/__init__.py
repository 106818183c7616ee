"""Models of win, draw and loss chances."""
