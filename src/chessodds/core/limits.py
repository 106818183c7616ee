"""The stated limits. Input beyond one is refused at once."""

GAME_BYTES = 1_000_000
VARIATION_DEPTH = 1_000
TOURNAMENT_PLAYERS = 5_000
UPLOAD_BYTES = 200_000_000  # once unpacked
LATEST_GAMES = 1_000_000

LOWEST_RATING = 1
HIGHEST_RATING = 4_000  # Lichess's ceiling, and above every other pool's
