"""Where a board differs from a position, and how much each difference speaks against it.

A weight is a surprise in nats: minus the logarithm of how often the camera, or a move that is half
made, shows such a difference from the true position.
"""

import math
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from engine.onepiece.cards import UNKNOWN
from engine.onepiece.kinds import PromptKind
from engine.onepiece.rules.machine import Do
from engine.onepiece.state import Game, Piece
from pi_table.games.onepiece.watching.board import Board, Mat, MatCard, Place


class Kind(Enum):
    EXTRA = auto()  # a card lies on the field, and the position does not know it
    LINGERING = auto()  # a card still lies there, which has left the field
    MISSING = auto()
    RESTED = auto()  # on the mat, but active in the position
    ACTIVE = auto()
    MISNAMED = auto()  # the camera would call it something else
    FOUND_AGAIN = auto()  # the camera took a card that was there for a new one
    GIVEN = auto()
    COST_AREA = auto()
    RESTED_DON = auto()
    UNCOUNTED = auto()  # the camera cannot count the active DON!!, but the position has none
    LIFE = auto()
    TRASHED = auto()  # a card has landed on the trash, but none in the position
    TRASHED_AGAIN = auto()  # the same, or else one that was there has come to the top
    NOT_TRASHED = auto()


OF_DON = (Kind.GIVEN, Kind.COST_AREA, Kind.RESTED_DON)
IN_TRASH = (Kind.TRASHED, Kind.TRASHED_AGAIN, Kind.NOT_TRASHED)
# When it first shows; for each further one that a count is off by; and on each later board, as a
# camera that has misread something goes on doing so.
_WEIGHTS = {
    Kind.EXTRA: (6.2, 0.0, 2.0),
    Kind.LINGERING: (3.8, 0.0, 2.0),
    Kind.MISSING: (5.0, 0.0, 2.5),
    Kind.RESTED: (5.0, 0.0, 2.0),
    Kind.ACTIVE: (4.5, 0.0, 2.0),
    Kind.MISNAMED: (0.1, 0.1, 0.1),  # its amount is in tenths of a nat
    Kind.FOUND_AGAIN: (0.5, 2.0, 0.0),
    Kind.GIVEN: (2.6, 0.9, 0.8),
    Kind.COST_AREA: (2.6, 1.0, 0.9),
    Kind.RESTED_DON: (1.8, 0.2, 0.6),
    Kind.UNCOUNTED: (3.0, 0.0, 0.3),
    Kind.LIFE: (3.5, 2.0, 1.3),
    Kind.TRASHED: (5.5, 0.0, 1.5),
    Kind.TRASHED_AGAIN: (4.0, 0.0, 0.0),
    Kind.NOT_TRASHED: (3.2, 0.0, 1.2),
}
_HIDDEN_DON = 0.6  # of that, for one too few under a card, which is the commonest miscount
_LIKE_A_NEW_TURN = 1.3  # of it, for two more DON!! on the side that waits
_OLD_MISCOUNT, _BOARDS_TO_GROW_OLD = 0.1, 3  # nats a board for too few Life cards, after so many
_NEVER_GUESSED = 0.002  # the likelihood of a number that the camera did not think of
_UNNAMED_IN_TRASH = 15  # tenths of a nat, where the camera has guesses at it
_SURELY_MISNAMED = 45  # tenths of a nat
_HALF = 0.5  # guesses that add up to less rule nothing out
_STIRRED = 3  # how deep in the trash a card can be, and come to the top again
NOT_YET_SEEN = -1


class Difference(NamedTuple):
    kind: Kind
    seat: int
    id: int = 0  # of the card on the board
    uid: int = 0  # of the card in the position
    amount: int = 1  # of a count: the board's less the position's

    @property
    def is_slight(self) -> bool:
        """It tells explanations apart, but is nothing to put right."""
        is_unsure = self.kind is Kind.MISNAMED and self.amount < _SURELY_MISNAMED
        return is_unsure or self.kind in (Kind.FOUND_AGAIN, Kind.UNCOUNTED)

    @property
    def is_lost_life(self) -> bool:
        return self.kind is Kind.LIFE and self.amount < 0

    def weight(self, age: int | None, active: int) -> float:
        """`age` is the boards that it has lasted, or None if it is new. It is `active`'s turn."""
        if self.is_lost_life and (age or 0) >= _BOARDS_TO_GROW_OLD:
            return _OLD_MISCOUNT
        first, further, later = _WEIGHTS[self.kind]
        more = further * (abs(self.amount) - 1)
        weight = first + more if age is None else later + more / 4
        if self.kind is Kind.GIVEN and self.amount == -1:
            return weight * _HIDDEN_DON
        if self.kind is Kind.COST_AREA and self.amount == 2 and self.seat != active:
            return weight * _LIKE_A_NEW_TURN
        return weight


class TrashMark(NamedTuple):
    """The top of a trash and the newest card in it, when the two last agreed."""

    id: int = NOT_YET_SEEN
    uid: int = 0
    awaited: int = 0  # the uid of a card that has been due on top since then


class Pairing(NamedTuple):
    """Which card on the board is which in the position."""

    ids: Mapping[int, int]  # by uid; a card that has left keeps its entry while its id is seen
    trash: tuple[TrashMark, ...] = (TrashMark(), TrashMark())


def _misnaming(card: MatCard, number: str) -> int:
    """In tenths of a nat, how much less likely the camera finds this number than its first guess."""
    if not card.guesses or card.guesses[0].number == number:
        return 0
    others = (1 - sum(guess.likelihood for guess in card.guesses)) / 10
    likelihood = next((g.likelihood for g in card.guesses if g.number == number), others)
    return round(10 * math.log(card.guesses[0].likelihood / max(likelihood, _NEVER_GUESSED)))


def _could_be(card: MatCard, piece: Piece) -> bool:
    if piece.card is UNKNOWN:
        return not card.number
    if card.number:
        return card.number == piece.card.number
    is_guessed = any(guess.number == piece.card.number for guess in card.guesses)
    return is_guessed or sum(guess.likelihood for guess in card.guesses) < _HALF


def _on_field(game: Game, seat: int) -> list[Piece]:
    """A sixth Character is put down before room is made for it."""
    pieces, prompt = game.sides[seat].on_field(), game.prompt
    if prompt and prompt.kind == PromptKind.MAKE_ROOM and prompt.seat == seat:
        entering = game.stack[-1].steps[game.stack[-1].step]
        assert isinstance(entering, Do)
        pieces.append(game.pieces[entering.numbers[0]])
    return pieces


def life_on_mat(game: Game, seat: int) -> int:
    """Before the first turn it is taken as laid out, or a miscount would speak against beginning."""
    side, prompt = game.sides[seat], game.prompt
    life = len(side.areas["life"]) if game.turn else side.leader.card.life
    return life - 1 if prompt and prompt.lifts_life_of(seat) else life


def _unlikeness(piece: Piece, card: MatCard) -> tuple[int, bool, bool]:
    return _misnaming(card, piece.card.number), card.rested != piece.rested, card.don != piece.don


def _paired(pieces: list[Piece], mat: Mat, ids: Mapping[int, int]) -> dict[int, MatCard]:
    """By uid: each piece with the card that it had, or else with the free one that is most like it."""
    free = {card.id: card for card in mat.cards}
    leader, *others = pieces
    pairs = {leader.uid: free.pop(leaders[0].id)} if (leaders := mat.at(Place.LEADER)) else {}
    pairs |= {p.uid: free.pop(ids[p.uid]) for p in others if ids.get(p.uid) in free}
    possible = [
        (_unlikeness(piece, card), piece.uid, card.id)
        for piece in others
        if piece.uid not in pairs
        for card in free.values()
        if _could_be(card, piece)
    ]
    for _how_unlike, uid, id in sorted(possible):
        if uid not in pairs and id in free:
            pairs[uid] = free.pop(id)
    return pairs


def _of_card(piece: Piece, card: MatCard, old_id: int | None) -> Iterator[Difference]:
    seat, uid = piece.owner, piece.uid
    if card.rested != piece.rested:
        yield Difference(Kind.RESTED if card.rested else Kind.ACTIVE, seat, card.id, uid)
    if card.don is not None and card.don != piece.don:
        yield Difference(Kind.GIVEN, seat, card.id, uid, card.don - piece.don)
    if piece.area != "leader":
        if doubt := _misnaming(card, piece.card.number):
            yield Difference(Kind.MISNAMED, seat, card.id, uid, doubt)
        if old_id not in (None, card.id):
            yield Difference(Kind.FOUND_AGAIN, seat, card.id, uid, 2)


def _of_field(game: Game, seat: int, mat: Mat, ids: dict[int, int]) -> Iterator[Difference]:
    """Brings `ids` up to date."""
    pieces = _on_field(game, seat)
    pairs = _paired(pieces, mat, ids)
    for piece in pieces:
        if card := pairs.get(piece.uid):
            yield from _of_card(piece, card, ids.get(piece.uid))
            ids[piece.uid] = card.id
        else:
            yield Difference(Kind.MISSING, seat, uid=piece.uid)
    taken = {card.id for card in pairs.values()}
    for card in (card for card in mat.cards if card.id not in taken):
        uid = max((uid for uid, id in ids.items() if id == card.id), default=0)
        yield Difference(Kind.LINGERING if uid else Kind.EXTRA, seat, card.id, uid)


def _of_counts(game: Game, seat: int, mat: Mat) -> Iterator[Difference]:
    """Paying changes how many DON!! are rested; giving and adding, how many there are."""
    dons = game.sides[seat].areas["cost"]
    rested = sum(don.rested for don in dons)
    more_rested = 0 if mat.rested_don is None else mat.rested_don - rested
    if more_rested:
        yield Difference(Kind.RESTED_DON, seat, amount=more_rested)
    if mat.active_don is not None and (more := mat.active_don + rested + more_rested - len(dons)):
        yield Difference(Kind.COST_AREA, seat, amount=more)
    is_uncounted = mat.active_don is None and mat.rested_don is not None
    if is_uncounted and game.turn and rested == len(dons):
        yield Difference(Kind.UNCOUNTED, seat)
    if mat.life is not None and (more := mat.life - life_on_mat(game, seat)):
        yield Difference(Kind.LIFE, seat, amount=more)


def _doubt_in_trash(top: MatCard, piece: Piece) -> int:
    if piece.card is UNKNOWN:
        return _UNNAMED_IN_TRASH if top.guesses else 0
    return _misnaming(top, piece.card.number)


def _of_trash(
    game: Game, seat: int, top: MatCard | None, mark: TrashMark
) -> tuple[Difference | None, TrashMark]:
    """Cards that land together do so in any order, and a Trigger can lie there while it resolves."""
    areas = game.sides[seat].areas
    pile, unseen = areas["trash"], mark.id == NOT_YET_SEEN
    landed = [] if unseen else [piece for piece in pile if piece.uid > mark.uid]
    agreed = TrashMark(top.id if top else 0, game.last_uid)
    if top is None or top.id == mark.id:
        if not landed:
            return None, agreed if unseen and not pile else mark
        if top and any(guess.number == landed[-1].card.number for guess in top.guesses):
            return Difference(Kind.FOUND_AGAIN, seat, top.id), agreed
        due = landed[-1].uid
        return Difference(Kind.NOT_TRASHED, seat, uid=due), mark._replace(awaited=due)
    if landed and landed[-1].uid == mark.awaited and landed[-1].card is UNKNOWN:
        return None, agreed
    if fitting := [piece for piece in landed + areas["trigger"] if _could_be(top, piece)]:
        doubt = min(_doubt_in_trash(top, piece) for piece in fitting)
        return (Difference(Kind.MISNAMED, seat, top.id, amount=doubt) if doubt else None), agreed
    older = [piece for piece in pile[-_STIRRED:] if _could_be(top, piece)]
    if unseen and pile and (older or pile[-1].card is UNKNOWN):
        return None, agreed
    if older and top.number and not landed:
        return Difference(Kind.TRASHED_AGAIN, seat, top.id), agreed
    newest = max((piece.uid for piece in pile), default=0)
    return Difference(Kind.TRASHED, seat, top.id), TrashMark(0, newest) if unseen else mark


def _seen_twice(mat: Mat, top: MatCard, lingering: list[Difference]) -> list[Difference]:
    """A card that still lies on the field is hardly the one that has landed on the trash."""
    ids = {one.id for one in lingering}
    twins = (card for card in mat.cards if card.id in ids and card.number == top.number)
    return [Difference(Kind.FOUND_AGAIN, lingering[0].seat, card.id, amount=2) for card in twins]


def compare(game: Game, board: Board, pairing: Pairing) -> tuple[list[Difference], Pairing]:
    """The differences, and the pairing for the next board. Only real sides that are seen count."""
    found: list[Difference] = []
    seen = {card.id for mat in board.mats for card in mat.cards}
    ids = {uid: id for uid, id in pairing.ids.items() if id in seen or uid in game.pieces}
    marks = list(pairing.trash)
    for seat, mat in enumerate(board.mats):
        if game.sides[seat].real and mat.cards:
            on_field = list(_of_field(game, seat, mat, ids))
            found += [*on_field, *_of_counts(game, seat, mat)]
            in_trash, marks[seat] = _of_trash(game, seat, mat.trash, marks[seat])
            lingering = [one for one in on_field if one.kind is Kind.LINGERING]
            if in_trash and not (lingering and in_trash.kind is Kind.NOT_TRASHED):
                found.append(in_trash)
            if mat.trash and marks[seat] != pairing.trash[seat]:
                found += _seen_twice(mat, mat.trash, lingering)
    return found, Pairing(ids, tuple(marks))
