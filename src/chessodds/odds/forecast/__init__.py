"""Plays the rest of a tournament many times over. Players are indices, and points are halves."""
