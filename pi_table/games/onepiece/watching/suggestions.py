"""The moves that could bring a position nearer to a board, each with how surprising it would be.

A move that shows on the mat is tried only where the mat shows it. One that cannot be seen, such as
an effect's choice, is always tried. Surprises are in nats, like the weights of differences.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.onepiece import actions
from engine.onepiece.cards import DON_CARD, EVENT, UNKNOWN
from engine.onepiece.game import COUNTER_VALUES
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import UNSEEN, Move, Prompt
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.board import power
from engine.onepiece.state import FIELD, Game, Piece
from pi_table.games.onepiece.watching.board import Board, MatCard
from pi_table.games.onepiece.watching.differences import Difference, Kind

Suggestion = tuple[Move, float]

_FORCED = 0.02  # there was no other way on
_USUAL = 0.3
_SHOWN = 0.7  # a move that the mat shows
_UNUSUAL = 1.2
_POINTLESS = 2.5  # legal, but it gains nothing
_IN_VAIN = 4.0  # an attack on a stronger card, DON!! for one that has attacked, or none taken
_COVERED = 3.0  # the next move has already hidden it
_REFRESHED_SINCE = 2.5  # a block that the next turn has hidden
_UNDER_ANOTHER = 1.0  # a counter that was thrown with the one on top of the trash
_GUESSES_TRIED = 4
_WORDS = {
    MoveKind.TOSS: _FORCED,
    MoveKind.FIRST: _FORCED,
    MoveKind.KEEP: _FORCED,
    MoveKind.YES: _USUAL,
    MoveKind.NO: _SHOWN,
    MoveKind.TOP: _FORCED,
    MoveKind.BOTTOM: _USUAL,
    MoveKind.OPTION: _USUAL,
    MoveKind.WHOSE: _USUAL,
    MoveKind.RESOLVE: _USUAL,
    MoveKind.DONE: _FORCED,
}


@dataclass(frozen=True)
class Evidence:
    """What a board shows that a position has yet to account for."""

    game: Game
    board: Board
    differences: Mapping[Difference, int]  # with the boards that each has lasted
    ids: Mapping[int, int]  # by uid
    decklists: Sequence[Sequence[str]]
    left_rested: frozenset[int]  # the ids of cards that have not been seen upright in this turn

    @cached_property
    def cards(self) -> dict[int, MatCard]:
        return self.board.cards()

    def of(self, seat: int, *kinds: Kind) -> list[Difference]:
        kinds += (Kind.TRASHED_AGAIN,) if Kind.TRASHED in kinds else ()
        return [found for found in self.differences if found.seat == seat and found.kind in kinds]

    def amount(self, seat: int, kind: Kind, uid: int = 0) -> int:
        return sum(found.amount for found in self.of(seat, kind) if found.uid == uid)

    def has_acted(self, piece: Piece) -> bool:
        return any(d.uid == piece.uid for d in self.of(piece.owner, Kind.RESTED, Kind.MISSING))

    def numbers(self, seat: int, *kinds: Kind) -> list[str]:
        """What the cards of such differences may be. One that nobody knows is any of its list."""
        numbers: list[str] = []
        for found in self.of(seat, *kinds):
            guesses = self.cards[found.id].guesses[:_GUESSES_TRIED]
            numbers += [guess.number for guess in guesses] or self.decklists[seat]
        return [number for number in dict.fromkeys(numbers) if number in self.game.library]

    def new_cards(self, seat: int) -> list[str]:
        return self.numbers(seat, Kind.EXTRA, Kind.TRASHED)


def _from_hand(seen: Evidence, seat: int, moves: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """Draws cannot be seen, so a hand that the table takes to be empty may hold a card after all."""
    hand = seen.game.sides[seat].areas["hand"]
    unknown = next((piece for piece in hand if piece.card is UNKNOWN), None)
    for move, surprise in moves:
        known = (piece for piece in hand if move.number and piece.card.number == move.number)
        if piece := next(known, unknown):
            yield move._replace(card=piece.uid), surprise
        else:
            yield Move(seat, MoveKind.CORRECT, amount=1, action="hand"), _UNUSUAL
            return


def _plays(seen: Evidence, seat: int) -> Iterator[Suggestion]:
    library = seen.game.library
    for kind, surprise in (
        (Kind.EXTRA, _SHOWN),
        (Kind.TRASHED, _SHOWN),
        (Kind.LINGERING, _COVERED),
    ):
        for number in seen.numbers(seat, kind):
            if (library[number].category == EVENT) == (kind is Kind.TRASHED):
                yield Move(seat, MoveKind.PLAY, number=number), surprise
    yield from _repeated_event(seen, seat)


def _repeated_event(seen: Evidence, seat: int) -> Iterator[Suggestion]:
    """An Event that lands exactly on a copy of itself shows only by the DON!! that paid for it."""
    top = seen.board.mats[seat].trash
    is_otherwise_still = not seen.of(seat, Kind.TRASHED, Kind.COST_AREA)
    card = seen.game.library.get(top.number) if top and is_otherwise_still else None
    if card and card.category == EVENT and 0 < card.cost <= seen.amount(seat, Kind.RESTED_DON):
        yield Move(seat, MoveKind.PLAY, number=card.number), _COVERED


def _gifts(seen: Evidence, piece: Piece) -> Iterator[Suggestion]:
    """DON!! show under the card, or by their absence from the cost area, or not at all."""
    seat, card = piece.owner, seen.cards.get(seen.ids.get(piece.uid, 0))
    funds, gone = len(active_don(seen.game, seat)), -seen.amount(seat, Kind.COST_AREA)
    amounts: dict[int, float] = {}
    too_late = _IN_VAIN if piece.rested else 0
    if card and card.don is None and seen.has_acted(piece):
        most = funds if seen.board.mats[seat].active_don is None else gone
        amounts = {amount: _SHOWN + amount / 10 for amount in range(1, most + 1)}
    amounts[gone] = _SHOWN if seen.has_acted(piece) else _UNUSUAL
    amounts[min(seen.amount(seat, Kind.GIVEN, piece.uid), funds)] = _SHOWN
    for amount, surprise in amounts.items():
        if 0 < amount <= funds:
            yield Move(seat, MoveKind.GIVE, piece.uid, amount=amount), surprise + too_late


def _shows_a_battle(seen: Evidence, seat: int) -> bool:
    """A count that has been off for long is the camera's fault, or a matter for the players."""
    lost_life = (found for found in seen.of(seat, Kind.LIFE) if found.amount < 0)
    signs = (*lost_life, *seen.of(seat, Kind.TRASHED))
    return any(seen.differences[found] == 1 for found in signs)


def _attack(seen: Evidence, move: Move) -> Iterator[Suggestion]:
    game = seen.game
    attacker, target = game.pieces[move.card], game.pieces[move.target]
    surprise = _USUAL if target.area == "leader" else _UNUSUAL
    if power(game, attacker) < power(game, target):
        surprise += _IN_VAIN / 2 if "attacks" in attacker.card.listeners else _IN_VAIN
    if seen.ids.get(attacker.uid) in seen.left_rested:
        refreshing = seen.of(move.seat, Kind.COST_AREA) and not seen.of(move.seat, Kind.GIVEN)
        yield move, surprise + _COVERED + (_POINTLESS if refreshing else 0)
    elif seen.has_acted(attacker):
        yield move, surprise
    elif _shows_a_battle(seen, target.owner):
        yield move, surprise + _POINTLESS


def _turn_has_passed(seen: Evidence, seat: int) -> bool:
    """Whether the other player may have begun theirs. Theirs can even be over, if it did nothing."""
    other = 1 - seat
    more_don = any(found.amount > 0 for one in (0, 1) for found in seen.of(one, Kind.COST_AREA))
    refreshed = seen.of(other, Kind.ACTIVE, Kind.GIVEN, Kind.RESTED_DON) or seen.of(
        seat, Kind.ACTIVE
    )
    moved = seen.of(other, Kind.EXTRA, Kind.RESTED, Kind.TRASHED)
    is_blind = (
        seen.board.mats[other].rested_don is None or not seen.game.sides[other].areas["DON!! deck"]
    )
    return seen.game.sides[other].real and bool(more_don or refreshed or (moved and is_blind))


def _main(seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    yield from _from_hand(seen, prompt.seat, _plays(seen, prompt.seat))
    for move in prompt.options:
        if move.kind == MoveKind.GIVE:
            yield from _gifts(seen, seen.game.pieces[move.card])
        elif move.kind == MoveKind.ATTACK:
            yield from _attack(seen, move)
        elif move.kind == MoveKind.ACTIVATE:
            yield move, _SHOWN
    if _turn_has_passed(seen, prompt.seat):
        yield Move(prompt.seat, MoveKind.END), _SHOWN


def _block(seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    """A card that lay sideways on an earlier board already is hardly an answer to this attack.

    A Blocker that lives may have been refreshed before any board showed it.
    """
    earlier = {one.uid for one in seen.of(prompt.seat, Kind.RESTED) if seen.differences[one] > 1}
    for move in prompt.options:
        if move.kind == MoveKind.PASS:
            yield move, _FORCED
        elif seen.has_acted(seen.game.pieces[move.card]):
            yield move, _COVERED if move.card in earlier else _SHOWN
        elif _turn_has_passed(seen, 1 - prompt.seat):
            yield move, _REFRESHED_SINCE


def would_hit(game: Game) -> bool:
    battle = game.battle
    if not battle or not {battle.attacker, battle.target} <= game.pieces.keys():
        return False
    return power(game, game.pieces[battle.attacker]) >= power(game, game.pieces[battle.target])


def _counters(seen: Evidence, seat: int) -> Iterator[Suggestion]:
    game = seen.game
    assert game.battle
    needless = 0 if would_hit(game) else _POINTLESS
    counter = Move(seat, MoveKind.COUNTER, target=game.battle.target)
    for number in seen.numbers(seat, Kind.TRASHED):
        is_event = game.library[number].category == EVENT
        move = Move(seat, MoveKind.PLAY) if is_event else counter
        yield move._replace(number=number), _SHOWN + needless
    for found in seen.of(seat, Kind.TRASHED):
        surprise = _UNDER_ANOTHER if seen.cards[found.id].number else _USUAL
        for amount in COUNTER_VALUES:
            yield counter._replace(amount=amount), surprise + needless + amount / 10_000


def _counter(seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    game = seen.game
    countered = any(m.ends == "battle" and m.seat == prompt.seat for m in game.lasting)
    yield Move(prompt.seat, MoveKind.PASS), _POINTLESS if countered and would_hit(game) else _FORCED
    yield from _from_hand(seen, prompt.seat, _counters(seen, prompt.seat))


def _trigger(seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    for move in prompt.options:
        if move.kind == MoveKind.PASS:
            yield move, _FORCED
        else:
            for number in seen.new_cards(prompt.seat):
                if "trigger" in seen.game.library[number].listeners:
                    yield move._replace(number=number), _UNUSUAL


def _reveal(seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    naming, *passing = prompt.options
    for number in seen.new_cards(prompt.seat):
        yield naming._replace(number=number), _USUAL
    yield (passing[0] if passing else Move(prompt.seat, MoveKind.PASS, action=UNSEEN)), _FORCED


def _don_pick(seen: Evidence, don: Piece) -> float:
    """It is no surprise while the mat has fewer of its kind than the picks so far would leave."""
    game, seat = seen.game, don.owner
    rested = seen.amount(seat, Kind.RESTED_DON)
    if don.host:
        more = seen.amount(seat, Kind.GIVEN, don.host)
    else:
        more = rested if don.rested else seen.amount(seat, Kind.COST_AREA) - rested
    picked = (game.pieces.get(move.card) for move in game.stack[-1].answers)
    alike = sum(p is not None and (p.rested, p.host) == (don.rested, don.host) for p in picked)
    return _FORCED if alike < -more else _USUAL if don.rested else _UNUSUAL


def _card_pick(seen: Evidence, prompt: Prompt, piece: Piece) -> float:
    battle = seen.game.battle
    if piece.card is DON_CARD:
        return _don_pick(seen, piece)
    if isinstance(prompt.step, actions.Grant) and piece.area in FIELD:
        fighting = (battle.attacker, battle.target) if battle else ()
        if battle and battle.step == "counter" and piece.uid not in fighting:
            return _POINTLESS
        return _USUAL if piece.area == "leader" or piece.uid in fighting else 1.1 * _USUAL
    return _USUAL


def _picking_no_more(game: Game, prompt: Prompt) -> float:
    """Nobody pays for a Counter and then gives its power to no card."""
    is_counter = game.battle and game.battle.step == "counter"
    is_wasted = isinstance(prompt.step, actions.Grant) and not game.stack[-1].answers
    return _POINTLESS if is_counter and is_wasted else _SHOWN


def _cost_not_shown(seen: Evidence, prompt: Prompt) -> float:
    """An effect that costs a card was hardly used, if nothing has landed on the trash."""
    trashes = prompt.paying and isinstance(prompt.step, actions.Send) and prompt.step.to == "trash"
    return _COVERED if trashes and not seen.of(prompt.seat, Kind.TRASHED) else 0


def _pick(seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    pieces, unpaid = seen.game.pieces, _cost_not_shown(seen, prompt)
    unlike = {}
    for move in prompt.options:
        piece = pieces.get(move.card)
        is_pile = piece and piece.area not in FIELD and piece.card is not DON_CARD
        unlike[(piece.owner, piece.area, piece.card.number) if piece and is_pile else move] = move
    for move in unlike.values():
        if move.kind == MoveKind.DONE:
            yield move, _FORCED if len(unlike) == 1 else _picking_no_more(seen.game, prompt)
        elif pieces[move.card].card is UNKNOWN and prompt.named:
            for number in seen.new_cards(pieces[move.card].owner):
                yield move._replace(number=number), _USUAL
            if not isinstance(prompt.step, actions.Play | actions.ActivateEvent):
                yield move._replace(action=UNSEEN), _USUAL + unpaid
        else:
            yield move, _card_pick(seen, prompt, pieces[move.card]) + unpaid


def _how_many(_seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    """Nobody turns down DON!! that cost nothing."""
    fewer = _IN_VAIN if isinstance(prompt.step, actions.AddDon) else _SHOWN
    for move in prompt.options:
        yield move, _FORCED if move == prompt.options[-1] else fewer


def _word(_seen: Evidence, prompt: Prompt) -> Iterator[Suggestion]:
    """A mulligan cannot be seen and changes nothing here; nor does the order of hidden cards."""
    for move in prompt.options:
        if move.kind in _WORDS:
            yield move, _WORDS[move.kind] if len(prompt.options) > 1 else _FORCED


_BY_PROMPT = {
    PromptKind.MAIN: _main,
    PromptKind.BLOCK: _block,
    PromptKind.COUNTER: _counter,
    PromptKind.TRIGGER: _trigger,
    PromptKind.REVEAL: _reveal,
    PromptKind.PICK: _pick,
    PromptKind.MAKE_ROOM: _pick,
    PromptKind.HOW_MANY: _how_many,
    PromptKind.WHICH_COST: _how_many,
}


def is_on_the_mat(game: Game) -> bool:
    """Whether the open decision is made with real cards, and not by a virtual seat or by luck."""
    prompt = game.prompt
    if prompt is None:
        return False
    seats = (0, 1) if prompt.is_luck else (prompt.seat,)
    return all(game.sides[seat].real for seat in seats)


def suggest(seen: Evidence) -> Iterator[Suggestion]:
    """The rules may still refuse one that names a card."""
    prompt = seen.game.prompt
    if prompt and is_on_the_mat(seen.game):
        yield from _BY_PROMPT.get(prompt.kind, _word)(seen, prompt)
