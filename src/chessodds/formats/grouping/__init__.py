"""From a stream of games to the events that they make up."""
