"""Results sheets: CSV, TSV or xlsx, with a row a game."""
