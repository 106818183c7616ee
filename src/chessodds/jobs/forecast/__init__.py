"""Each player's chances in a tournament that has yet to end."""
