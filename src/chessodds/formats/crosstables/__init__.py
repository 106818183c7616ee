"""Crosstables and starting ranks as chess-results.com prints them."""
