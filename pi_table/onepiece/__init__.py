"""The ONE PIECE Card Game's data: imported cards, the practice set, decklists and self-play."""
