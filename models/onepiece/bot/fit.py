"""Refits `engine/onepiece/bot/weights.py` from self-play: `python -m models.onepiece.bot.fit`."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.onepiece.bot import weights as shipped
from engine.onepiece.bot.evaluation import features
from engine.onepiece.bot.policy import Policy
from engine.onepiece.decks import Deck
from engine.onepiece.kinds import PromptKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.state import Game
from models.onepiece.bot import decks
from pi_table.games.onepiece.selfplay import play_game

Floats = NDArray[np.float64]
# A player's guess, in log-odds. The fit starts here, and stays near where the games say little.
PRIOR = {
    "Life": 0.35,
    "first Life": 0.25,
    "first two Life": 0.2,
    "first three Life": 0.1,
    "Life, by their Characters": 0.03,
    "hand": 0.16,
    "first four in hand": 0.05,
    "Counters": 0.06,
    "Counter Events": 0.045,
    "dearest play": 0.02,
    "plays to come": 0.01,
    "free plays": 0.05,
    "recalls": 0.07,
    "live effects": 0.15,
    "Characters": 0.1,
    "power": 0.04,
    "fighters": 0.15,
    "fighters, by Life": 0.05,
    "cost": 0.04,
    "Blockers": 0.1,
    "engines": 0.05,
    "Stage": 0.3,
    "DON!!": 0.15,
    "early DON!!": 0.05,
    "Leader power": 0.15,
    "short deck": -0.4,
    "milling": 7.5,
    "deck to mill": -0.32,
    "last cards to mill": -0.1,
    "mill in hand": 0.16,
    "miller's power": -0.04,
    "miller's foe's Life": 0.45,
    "the move": 0.3,
    "the move, by DON!!": 0.03,
    "held back": -0.15,
    "their rested cost": 0.015,
    "their ready Blockers": -0.1,
    "their ready Events": -0.04,
    "open hits": 0.2,
    "threat": 2.0,
    "their threat": -0.8,
}
# The quick policy plays the decks that live on the first too badly to judge it, and the fitted
# decks have too few of the others.
KEPT = ("Counter Events", "free plays", "recalls", "live effects", "Stage")
PULL = 300.0  # of the prior, in positions, on a feature of unit spread
WHIMS = 0.04  # the share of moves made at random, so that good and bad habits come apart
MEMORY = 0.7  # the λ of TD(λ): how much of a position's target comes from beyond the next one


def played(pair: Sequence[Deck], luck: Random, first: int) -> tuple[Floats, Floats, float]:
    """The features at each turn's start, +1 or -1 for seat 0 or 1 to move, and seat 0's score."""
    policy = Policy()
    turns: dict[int, tuple[list[float], int]] = {}

    def move(game: Game, prompt: Prompt, luck: Random) -> Move:
        if prompt.kind == PromptKind.MAIN and game.turn not in turns:
            found = features(game)
            turns[game.turn] = [found[name] for name in PRIOR], 1 - 2 * game.active
        if luck.random() < WHIMS:
            return luck.choice(prompt.options)
        return policy.line(game, prompt)[0]

    winner = play_game(pair, [move, move], luck, first).winner
    rows, signs = zip(*turns.values(), strict=True)
    return np.array(rows), np.array(signs), {0: 1.0, 1: 0.0, None: 0.5}[winner]


def _chances(rows: Floats, weights: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(rows @ weights, -30, 30))))


def _targets(rows: Floats, score: float, weights: Floats) -> list[float]:
    targets = [score]
    for later in _chances(rows[:0:-1], weights):
        targets.append((1 - MEMORY) * later + MEMORY * targets[-1])
    return targets[::-1]


def fit(games: Sequence[tuple[Floats, float]]) -> Floats:
    """Each game is its rows as seat 0 sees them, and seat 0's score. Newton's method."""
    rows = np.concatenate([game for game, _ in games])
    weights = prior = np.array(list(PRIOR.values()))
    pull = PULL * np.mean(rows**2, axis=0) * [1000 if name in KEPT else 1 for name in PRIOR]
    for _ in range(20):
        targets = np.concatenate([_targets(game, score, weights) for game, score in games])
        chances = _chances(rows, weights)
        slope = rows.T @ (chances - targets) + pull * (weights - prior)
        curve = (rows.T * (chances * (1 - chances))) @ rows + np.diag(pull + 1e-6)
        weights = weights - np.linalg.solve(curve, slope)
        # A weak deck's habits must not teach that a good thing is bad to have.
        pull = np.where(weights * prior <= 0, pull * 3, pull)
    return weights


def log_loss(games: Sequence[tuple[Floats, float]], weights: Floats) -> float:
    losses = [-np.log(abs(1 - score - _chances(game, weights)) + 1e-9) for game, score in games]
    return float(np.mean(np.concatenate(losses)))


def write(games: Sequence[tuple[Floats, float]], path: Path) -> None:
    """Every ninth game is left out of the fit, to check it."""
    checked, learnt = games[::9], [game for at, game in enumerate(games) if at % 9]
    weights = fit(learnt)
    before, after = (log_loss(checked, w) for w in (np.array(list(PRIOR.values())), weights))
    print(f"Log loss on {len(checked)} other games: {before:.3f} before the fit, {after:.3f} after")
    lines = [f'    "{name}": {weight:.3f},\n' for name, weight in zip(PRIOR, weights, strict=True)]
    path.write_text(
        '"""The log-odds of winning that each feature is worth. `make bot` writes this file."""\n\n'
        f"WEIGHTS = {{\n{''.join(lines)}}}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--shared", type=Path, default=decks.SHARED)
    parser.add_argument("--out", type=Path, default=Path(shipped.__file__))
    args = parser.parse_args()
    loaded, luck = decks.load(args.shared), Random(args.seed)
    # The policy loses nine games in ten with a deck that mills, so those features keep the prior.
    names = [name for name in (*decks.FITTED * 3, *decks.STARTERS) if name != decks.NAMI]
    games = []
    for index in range(args.games):
        pair = [loaded[luck.choice(names)] for _ in range(2)]
        rows, signs, score = played(pair[:1] * 2 if index % 4 < 2 else pair, luck, index % 2)
        games.append((rows * signs[:, None], score))
    write(games, args.out)


if __name__ == "__main__":
    main()
