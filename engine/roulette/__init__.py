"""One Card Roulette (원카드 룰렛): flip in turn until the colour joker picks someone."""
