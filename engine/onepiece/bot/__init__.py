"""A player that decides from its seat's view alone. `player.decide` is the way in."""
