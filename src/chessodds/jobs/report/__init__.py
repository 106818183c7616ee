"""How well each player of an event played, and what happens to their rating."""
