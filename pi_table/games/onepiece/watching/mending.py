"""The judge's corrections that make a position agree with the mat."""

from dataclasses import replace

from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Move, Refused
from engine.onepiece.rules.by_hand import OPEN_PROMPTS
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.defaults import played_out
from pi_table.games.onepiece.watching.differences import IN_TRASH, Difference, Kind
from pi_table.games.onepiece.watching.explanations import Explanation

_COUNTS = {Kind.LIFE: "life", Kind.COST_AREA: "DON!!", Kind.GIVEN: "given"}
_CARDS = {
    Kind.EXTRA: "place",
    Kind.LINGERING: "place",
    Kind.MISSING: "remove",
    Kind.RESTED: "turn",
    Kind.ACTIVE: "turn",
    Kind.MISNAMED: "name",
}


def number_on_mat(found: Difference, board: Board) -> str:
    """The camera's first guess at the card of a difference, if it has one."""
    card = board.cards().get(found.id)
    return card.guesses[0].number if card and card.guesses else ""


def _corrections(found: Difference, board: Board) -> list[Move]:
    """None is needed for the trash, which the table may know only in part."""
    kind, sign = found.kind, 1 if found.amount > 0 else -1
    correct = Move(found.seat, MoveKind.CORRECT, found.uid)
    if kind is Kind.RESTED_DON:
        return [correct._replace(action="active DON!!", amount=-sign)] * abs(found.amount)
    if found.is_lost_life:  # a corrected count trades cards with the deck, and these are in hand
        life, hand = (correct._replace(action=pile) for pile in ("life", "hand"))
        return [life._replace(amount=-1), hand._replace(amount=1)] * -found.amount
    if kind in _COUNTS:
        return [correct._replace(action=_COUNTS[kind], amount=sign)] * abs(found.amount)
    if kind in (Kind.EXTRA, Kind.LINGERING):
        correct = correct._replace(card=0)
    if kind in _CARDS:
        return [correct._replace(action=_CARDS[kind], number=number_on_mat(found, board))]
    return []


def overlooking(line: Explanation, found: Difference) -> Explanation:
    """The difference, and what goes with it in the trash, no longer counts against the line."""
    beside = {one for one in line.ages if one.seat == found.seat and one.kind in IN_TRASH}
    return replace(line, overlooked=line.overlooked | beside | {found})


def mended(line: Explanation, found: Difference, board: Board) -> Explanation | None:
    """None where the rules have no room for what is on the mat, as for a sixth Character."""
    moves = _corrections(found, board)
    try:
        opened = played_out(line, board.time, OPEN_PROMPTS) if moves else line
        return overlooking(opened.after_all(moves, board.time), found)
    except Refused:
        return None
