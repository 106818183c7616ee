"""The models fitted to real games: a lead, and a draw band around it."""
