"""The steps that a game is made of: phases, battles and the actions of effects."""
