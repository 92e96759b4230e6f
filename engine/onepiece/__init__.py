"""The ONE PIECE Card Game. `game` plays it, `text` reads its cards, and `views` hides them."""
