"""The ONE PIECE identifier's weights, the recipe that makes them, and its score."""
