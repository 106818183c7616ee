"""What chessodds keeps on the user's disk."""
