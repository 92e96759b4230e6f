"""What a seat, or the shared screen, may know. A view is built up from nothing (R11, R12)."""

from typing import NamedTuple

from engine.onepiece.cards import Card
from engine.onepiece.effects import KEYWORDS
from engine.onepiece.moves import Outcome, Prompt
from engine.onepiece.rules.board import cost, counter_value, has_keyword, power
from engine.onepiece.rules.playing import price
from engine.onepiece.state import FIELD, Game, Piece, player_key


class CardView(NamedTuple):
    """A card that the viewer can see. In a hand, `cost` is what it takes to play it."""

    uid: int
    owner: int
    card: Card
    area: str
    cost: int = 0
    power: int = 0
    counter: int = 0
    rested: bool = False
    don: int = 0
    host: int = 0
    new: bool = False
    keywords: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()  # the kinds of change that are on it


Seen = CardView  # its released name


class SideView(NamedTuple):
    leader: CardView
    characters: tuple[CardView, ...]
    stage: CardView | None
    dons: tuple[CardView, ...]  # in the cost area, and given
    trash: tuple[CardView, ...]
    life: tuple[CardView | None, ...]  # from the top; None is face down
    trigger: tuple[CardView, ...]  # a Life card whose Trigger is resolving
    hand: int
    deck: int
    don_deck: int
    turns: int
    changes: tuple[str, ...]

    @property
    def active_don(self) -> int:
        return sum(don.area == "cost" and not don.rested for don in self.dons)

    @property
    def fighters(self) -> tuple[CardView, ...]:
        return (self.leader, *self.characters)


class BattleView(NamedTuple):
    attacker: int
    target: int
    step: str
    needed: int  # the power that the target still needs, to stop the attack


class View(NamedTuple):
    seat: int | None
    revision: int
    turn: int
    moves: int  # made in this turn
    active: int
    phase: str
    sides: tuple[SideView, ...]
    hand: tuple[CardView, ...]
    shown: tuple[CardView, ...]  # hidden cards that the viewer is looking at, or that were revealed
    battle: BattleView | None
    prompt: Prompt | None  # with no options, unless it is the viewer's
    outcome: Outcome | None

    def life_pile(self, seat: int) -> tuple[CardView | None, ...]:
        """Without the card that is being looked at for a Trigger."""
        life = self.sides[seat].life
        return life[1:] if self.prompt and self.prompt.lifts_life_of(seat) else life

    def cards(self) -> dict[int, CardView]:
        """Every card in the view, by uid."""
        public = (
            seen
            for side in self.sides
            for seen in (
                *side.fighters,
                side.stage,
                *side.dons,
                *side.trash,
                *side.life,
                *side.trigger,
            )
        )
        return {seen.uid: seen for seen in (*public, *self.shown, *self.hand) if seen}


def _kinds(game: Game, key: int) -> tuple[str, ...]:
    modifiers = game.modifiers.get(key)
    return tuple(dict.fromkeys(m.change.kind for m in modifiers)) if modifiers else ()


def _seen(game: Game, piece: Piece, in_own_hand: bool = False) -> CardView:
    """Bots build many views, and fields are much faster to give by place than by name."""
    card, area = piece.card, piece.area
    kinds = _kinds(game, piece.uid) if piece.uid in game.modifiers else ()
    if area in FIELD:
        possible = KEYWORDS if kinds or card.keywords else ()
        keywords = tuple([word for word in possible if has_keyword(game, piece, word)])
        is_new = area != "leader" and piece.arrived == game.turn
        return CardView(
            piece.uid, piece.owner, card, area, cost(game, piece), power(game, piece), 0,
            piece.rested, piece.don, 0, is_new, keywords, kinds,
        )  # fmt: skip
    due = price(game, piece) if in_own_hand else card.cost
    counter = counter_value(game, piece) if in_own_hand else card.counter
    return CardView(
        piece.uid, piece.owner, card, area, due, card.power, counter,
        piece.rested, 0, piece.host, False, card.keywords, kinds,
    )  # fmt: skip


def _side(game: Game, seat: int) -> SideView:
    side = game.sides[seat]

    def cards(*areas: str) -> tuple[CardView, ...]:
        return tuple([_seen(game, piece) for area in areas for piece in side.areas[area]])

    return SideView(
        _seen(game, side.leader),
        cards("character"),
        next(iter(cards("stage")), None),
        cards("cost", "given"),
        cards("trash"),
        tuple(_seen(game, piece) if piece.face_up else None for piece in side.areas["life"]),
        cards("trigger"),
        len(side.areas["hand"]),
        len(side.areas["deck"]),
        len(side.areas["DON!! deck"]),
        side.turns,
        _kinds(game, player_key(seat)),
    )


def _battle(game: Game) -> BattleView | None:
    battle = game.battle
    if battle is None:
        return None
    attacker, target = game.pieces.get(battle.attacker), game.pieces.get(battle.target)
    gap = power(game, attacker) - power(game, target) if attacker and target else -1
    return BattleView(battle.attacker, battle.target, battle.step, max(gap // 1000 + 1, 0) * 1000)


def view(game: Game, seat: int | None) -> View:
    """`seat` is None for the shared screen."""
    viewers = (0, 1) if seat is None else (seat,)
    uids = dict.fromkeys(uid for uid, _ in game.shown)
    shown = [
        _seen(game, game.pieces[uid])
        for uid in uids
        if uid in game.pieces
        and game.pieces[uid].hidden
        and all((uid, viewer) in game.shown for viewer in viewers)
    ]
    prompt = game.prompt
    if prompt and prompt.seat != seat and not prompt.is_luck:
        prompt = prompt._replace(options=())
    hand = () if seat is None else game.sides[seat].areas["hand"]
    return View(
        seat,
        game.revision,
        game.turn,
        game.revision - game.turn_began,
        game.active,
        game.phase,
        (_side(game, 0), _side(game, 1)),
        tuple(_seen(game, piece, in_own_hand=True) for piece in hand),
        tuple(shown),
        _battle(game),
        prompt,
        game.outcome,
    )
