"""Each job answers one question with one frozen result."""
