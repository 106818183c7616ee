"""Clients for Lichess and chess.com."""
