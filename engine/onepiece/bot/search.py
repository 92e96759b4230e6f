"""The strong bot. It plays each candidate line to the end of the turn, in games with sampled hidden
cards, and drops the worse half until one is left. With defences to keep, it plays the best few on
through the opponent's turn.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from engine.onepiece.bot import player
from engine.onepiece.bot.candidates import Candidate, candidates, finishers, last_attacks, replies
from engine.onepiece.bot.evaluation import chance
from engine.onepiece.bot.policy import Policy
from engine.onepiece.bot.tactics import Line, blockers, habits, mills
from engine.onepiece.bot.weights import WEIGHTS
from engine.onepiece.bot.worlds import BEST_COUNTER, Knowledge, Luck, sample
from engine.onepiece.game import apply, play
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import Move, Prompt, Refused
from engine.onepiece.state import Game
from engine.onepiece.views import view

POSITIONS = 600  # that one decision may look at, and half as many again in the opponent's turn
_MOST_SAMPLES = 12
_FINALISTS = 3  # lines that are also played through the opponent's turn
_CLOSE = 0.08  # how far a finalist may trail the best, in the chance to win
_FEWEST_REPLIES, _MOST_REPLIES = 3, 6
_TRUST = 0.6  # in the chance after that turn, against the steadier one before it
_HABIT = 0.02  # how much better than the policy's own line another must seem in one sample
_BY_RULE_OF_THUMB = (PromptKind.ORDER_OF_PLAY, PromptKind.MULLIGAN, PromptKind.ARRANGE)


class Standing(NamedTuple):
    """A side's counts."""

    life: float
    hand: float
    characters: float
    deck: float


class Ending(NamedTuple):
    """How one try left the game, for the seat that searched."""

    chance: float
    won: bool
    lost: bool
    mine: Standing
    theirs: Standing


class Weighed(NamedTuple):
    line: Line
    endings: tuple[Ending, ...]  # in the same sampled games as every other line's, from the first


class Thought(NamedTuple):
    """The lines that were weighed, the best first. A line has no endings if it had no rival."""

    lines: tuple[Weighed, ...]
    positions: int
    is_certain: bool = False  # it wins this turn, whatever Counters the opponent holds

    @property
    def line(self) -> Line:
        return self.lines[0].line


def standing(game: Game, seat: int) -> Standing:
    areas = game.sides[seat].areas
    return Standing(*(len(areas[area]) for area in ("life", "hand", "character", "deck")))


def _shuffle(game: Game, prompt: Prompt, seed: float) -> Move:
    """From the cards' numbers and the seed, so that the order which they had does not matter."""
    order = list(range(prompt.size))
    deck = game.sides[prompt.seat].areas["deck"]
    if len(deck) == prompt.size:
        order.sort(key=lambda at: deck[at].card.number)
    mixed = sorted(enumerate(order), key=lambda pair: hash((seed, pair[0])))
    return Move(prompt.seat, MoveKind.SHUFFLE, order=tuple(at for _, at in mixed))


@dataclass
class _Trial:
    candidate: Candidate
    is_habit: bool = False
    endings: list[Ending] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)  # as each ending left it
    afterwards: list[float] = field(default_factory=list)  # the chances a turn later

    @property
    def merit(self) -> float:
        doubt = _HABIT / len(self.endings) if self.is_habit else 0
        return fmean(ending.chance for ending in self.endings) + doubt


class _Search:
    def __init__(
        self, known: Knowledge, luck: Luck, weights: Mapping[str, float], reserve: int
    ) -> None:
        self.known, self.luck, self.weights = known, luck, weights
        self.policy = Policy({(known.seat, known.game.turn): reserve})
        self.all_out = Policy()  # a sure win may spend the reserve
        self.worlds: list[tuple[Game, float]] = []  # each with the seed of its shuffles
        self.positions = 0

    def world(self, at: int) -> tuple[Game, float]:
        if at == len(self.worlds):
            self.worlds.append((sample(self.known, self.luck), self.luck.random()))
        return self.worlds[at]

    def finish_turn(self, game: Game, candidate: Candidate, seed: float) -> None:
        seat, turn, planned = self.known.seat, game.turn, list(candidate.line)
        while prompt := game.prompt:
            if prompt.kind == PromptKind.MAIN and game.turn > turn:
                break
            self.positions += 1
            if prompt.is_luck:
                apply(game, _shuffle(game, prompt, seed))
                continue
            develop = candidate.develop or prompt.seat != seat
            planned = planned or list(self.policy.line(game, prompt, develop=develop))
            try:
                apply(game, planned.pop(0))
            except Refused:  # an effect or another card came between, so the line is off
                planned = []

    def try_once(self, trial: _Trial) -> None:
        """Play the line to the end of the turn, in the next sampled game."""
        start, seed = self.world(len(trial.endings))
        game, seat = start.copy(), self.known.seat
        self.finish_turn(game, trial.candidate, seed)
        winner = game.outcome and game.outcome.winner
        sides = standing(game, seat), standing(game, 1 - seat)
        trial.games.append(game)
        trial.endings.append(
            Ending(chance(game, seat, self.weights), winner == seat, winner == 1 - seat, *sides)
        )

    def try_reply(self, trial: _Trial, at: int) -> None:
        """Play one of its tries on, through the opponent's turn."""
        if at == len(trial.endings):
            self.try_once(trial)
        self.finish_turn(trial.games[at], Candidate(()), self.world(at)[1])
        trial.afterwards.append(chance(trial.games[at], self.known.seat, self.weights))

    def is_certain(self, game: Game, line: Line, most: int) -> bool:
        """Whether the line, and then an all-out attack, wins this turn against every defence."""
        seat, prompt = self.known.seat, game.prompt
        if (
            not prompt
            or prompt.is_luck
            or game.turn > self.known.game.turn
            or self.positions > most
        ):
            return bool(game.outcome and game.outcome.winner == seat)
        if prompt.seat != seat:
            self.positions += len(answers := replies(game, prompt))
            return all(self.is_certain(play(game, move)[0], (), most) for move in answers)
        if not line:
            ways = last_attacks(game, prompt, self.all_out)
            return any(self.is_certain(game, way, most) for way in ways)
        move, *rest = line
        self.positions += 1
        try:
            return self.is_certain(play(game, move)[0], tuple(rest), most)
        except Refused:
            return False

    def certain(self, finishing: list[Candidate], positions: int) -> Candidate | None:
        """A line that wins even against a hand and Life of nothing but the best Counters."""
        worst = sample(self.known, self.luck, (BEST_COUNTER,))
        assert worst.prompt
        plain = last_attacks(worst, worst.prompt, self.all_out)
        lines = [*plain[:1], *(candidate.line for candidate in finishing), *plain[1:]]
        most = self.positions + positions
        for line in lines:  # no one line may use up more than half of what is left
            if self.is_certain(worst, line, (self.positions + most) // 2):
                return Candidate(line, develop=False)
        return None


def _may_finish(game: Game, seat: int) -> bool:
    mine, theirs = game.sides[seat], game.sides[1 - seat].areas
    ready = sum(not piece.rested for piece in (mine.leader, *mine.areas["character"]))
    runs_out = len(mine.areas["deck"]) < 10 and mills(game, seat)
    in_reach = runs_out or len(theirs["life"]) <= min(ready, 4)
    return game.active == seat and mine.turns > 1 and in_reach


def _has_defences_to_keep(game: Game, seat: int) -> bool:
    """Blockers or Counter Events, whose worth shows only once the opponent attacks."""
    hand = game.sides[seat].areas["hand"]
    return bool(blockers(game, seat)) or any(habits(piece.card).boost for piece in hand)


def think(
    known: Knowledge,
    luck: Luck,
    positions: int = POSITIONS,
    *,
    is_late: Callable[[], bool] = lambda: False,
    also: Move | None = None,
    reserve: int = 0,
    weights: Mapping[str, float] = WEIGHTS,
) -> Thought:
    """The same for the same luck and count of positions, unless it is stopped for being late.

    The move `also` is weighed to the end, however bad it seems. Short of a sure win, no line
    pays or gives the last `reserve` active DON!! of this turn.
    """
    prompt, seat = known.game.prompt, known.seat
    if prompt is None or prompt.seat != seat or prompt.is_luck:
        raise ValueError("The seat has nothing to decide.")
    if len(prompt.options) == 1 or prompt.kind in _BY_RULE_OF_THUMB or not known.game.turn:
        return Thought((Weighed((player.decide(view(known.game, seat)),), ()),), 0)
    search = _Search(known, luck, weights, reserve)
    first, _ = search.world(0)
    found = candidates(first, prompt, search.policy)
    sure = None
    if _may_finish(first, seat):
        finishing, search.positions = finishers(first, seat, positions // 6)
        found[1:1] = [] if reserve else finishing
        if sure := search.certain(finishing, positions // 2):
            found = [sure]
    trials = [_Trial(candidate, is_habit=not at) for at, candidate in enumerate(found)]
    kept = [_Trial(Candidate((also,)))] if also else []
    if len(trials + kept) == 1:
        return Thought((Weighed(found[0].line, ()),), search.positions, is_certain=bool(sure))
    ranked = _narrow(search, trials, kept, lambda: search.positions >= positions or is_late())
    if prompt.kind == PromptKind.MAIN and not sure and _has_defences_to_keep(first, seat):
        most = positions * 3 // 2
        ranked = _deepen(search, ranked, kept, lambda: search.positions >= most or is_late())
    lines = tuple(Weighed(trial.candidate.line, tuple(trial.endings)) for trial in ranked + kept)
    return Thought(lines, search.positions, is_certain=bool(sure))


def _narrow(
    search: _Search, trials: list[_Trial], kept: list[_Trial], is_spent: Callable[[], bool]
) -> list[_Trial]:
    dropped: list[_Trial] = []
    for samples in range(1, _MOST_SAMPLES + 1):
        for at, trial in enumerate([*kept, *trials]):
            if samples == 1 and at > len(kept) and is_spent():
                trials = trials[: at - len(kept)]
                break
            search.try_once(trial)
        trials.sort(key=lambda trial: -trial.merit)
        staying = _staying(trials, samples)
        dropped[:0] = [trial for trial in trials if all(trial is not other for other in staying)]
        trials = staying
        if is_spent() or len(trials + kept) == 1:
            break
    return [*trials, *dropped]


def _staying(trials: list[_Trial], samples: int) -> list[_Trial]:
    """Without those that came to the same as a better one, that trail it always, or rank too low."""
    best = trials[0]
    staying = [best]
    for trial in trials[1:]:
        gaps = [b.chance - e.chance for b, e in zip(best.endings, trial.endings, strict=True)]
        repeats = samples > 1 and any(trial.endings == other.endings for other in staying)
        if not repeats and not (samples > 2 and min(gaps) >= 0):
            staying.append(trial)
    return staying[: max(2, 8 - samples)]


def _finalists(ranked: list[_Trial]) -> list[_Trial]:
    """The best line, and those that are close behind it and come to something else."""
    best = ranked[0]

    def gap(trial: _Trial) -> float:
        pairs = zip(best.endings, trial.endings, strict=False)
        return fmean(ahead.chance - own.chance for ahead, own in pairs)

    found = [best]
    for trial in sorted(ranked[1:], key=gap):
        if gap(trial) < _CLOSE and all(trial.endings[:2] != other.endings[:2] for other in found):
            found.append(trial)
    return found[:_FINALISTS]


def _deepen(
    search: _Search, ranked: list[_Trial], kept: list[_Trial], is_spent: Callable[[], bool]
) -> list[_Trial]:
    """Rank the finalists again by how they stand up to the opponent's turn, if there is time."""
    finalists = _finalists(ranked)
    for at in range(_MOST_REPLIES if len(finalists) > 1 else 0):
        if is_spent():
            break
        for trial in finalists + kept:
            search.try_reply(trial, at)
    if len(finalists[0].afterwards) < _FEWEST_REPLIES:
        return ranked
    for trial in finalists + kept:
        trial.endings = [
            ending._replace(chance=ending.chance + _TRUST * (later - ending.chance))
            for ending, later in zip(trial.endings, trial.afterwards, strict=False)
        ]
    others = [trial for trial in ranked if not trial.afterwards]
    return sorted(finalists, key=lambda trial: -trial.merit) + others
