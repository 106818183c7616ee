"""PGN as people really save it."""
