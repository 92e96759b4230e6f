"""Puts a value on cards and effects, in units of about one card in the hand."""

from collections.abc import Iterable
from math import copysign

from engine.onepiece import actions as do
from engine.onepiece.actions import Change, Steps
from engine.onepiece.cards import CHARACTER, DON_CARD, EVENT, UNKNOWN, Card
from engine.onepiece.effects import (
    BLOCKER,
    RUSH,
    RUSH_CHARACTER,
    Both,
    Fact,
    Pick,
    Step,
    Target,
    Top,
)
from engine.onepiece.rules.board import holds, seat_of, seats, settled, value
from engine.onepiece.rules.choosing import candidates
from engine.onepiece.state import AREAS, FIELD, Battle, Frame, Game, Modifier, Piece, Side
from engine.onepiece.tree import find
from engine.onepiece.views import CardView, View

_LIFE = (9.0, 3.0, 1.9, 1.3)  # a Life card, by how many others there would be
_HARMFUL = (
    "negated", "no attack", "no block", "no refresh", "no rest", "attack toll",
    "lost keyword", "no set active", "timing negated",
)  # fmt: skip


def _imagine(view: View, cards: Iterable[CardView]) -> Game:
    """A game that looks like the view, so that the rules can say what an effect would reach."""
    sides = [Side({area: [] for area in AREAS}, turns=side.turns) for side in view.sides]
    game = Game(sides, view.turn, view.active)
    for seen in cards:
        piece = Piece(
            seen.uid, seen.owner, seen.card, seen.area, seen.rested, False, seen.don, seen.host
        )
        piece.arrived = view.turn if seen.new else 0
        sides[seen.owner].areas[seen.area].append(piece)
        if seen.area in FIELD:
            given = 1000 * seen.don if seen.owner == view.active else 0
            gaps = {
                "power": seen.power - seen.card.power - given,
                "cost": seen.cost - seen.card.cost,
            }
            game.lasting += [
                Modifier(seen.uid, Change(k), gap, 0, 0) for k, gap in gaps.items() if gap
            ]
    for seat, side in enumerate(view.sides):
        for area, size in (("hand", side.hand), ("deck", side.deck), ("life", len(side.life))):
            pile = sides[seat].areas[area]
            uids = range(game.last_uid - 3, game.last_uid - 3 - size + len(pile), -1)
            pile += [Piece(uid, seat, UNKNOWN, area) for uid in uids]
            game.last_uid -= len(uids)
    if view.battle:
        game.battle = Battle(view.battle.attacker, view.battle.target)
    game.index()
    return game


def body(card: Card) -> float:
    """What a card is worth on the field."""
    blocks = 0.6 if BLOCKER in card.keywords else 0
    return 0.6 + 0.35 * card.cost + card.power / 4000 + blocks


class Judge:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.mine, self.theirs = view.sides[view.seat], view.sides[1 - view.seat]
        self.cards = view.cards()
        self.my_turn = view.active == view.seat
        self.game = _imagine(view, self.cards.values())

    def keep(self, card: Card) -> float:
        """What a card is worth in the hand."""
        soon = card.cost <= len(self.mine.dons) + 2
        return 0.7 + card.counter / 8000 + (0.08 * card.cost if soon else 0.02 * card.cost)

    def life(self, others: int) -> float:
        return _LIFE[others] if 0 <= others < len(_LIFE) else 1.1

    def can_attack(self, seen: CardView) -> bool:
        quick = not seen.new or RUSH in seen.keywords or RUSH_CHARACTER in seen.keywords
        ready = not seen.rested and quick and "no attack" not in seen.changes
        return self.my_turn and self.mine.turns > 1 and seen.owner == self.seat and ready

    def _having(self, piece: Piece, area: str) -> float:
        """What it is worth to its owner that a card is in an area."""
        side = self.view.sides[piece.owner]
        if piece.card is DON_CARD:
            fresh = (0 if piece.rested else 0.15) + (0.1 if piece.host else 0)
            return 0 if area == "DON!! deck" else (0.25 if len(side.dons) > 8 else 0.6) + fresh
        if area == "life":
            return self.life(len(side.life) - 1 if piece.area == "life" else len(side.life))
        if area == "deck":
            return -0.3 if "empty deck wins" in side.changes else 0.03 if side.deck > 10 else 1.5
        if area == "hand":
            return self.keep(piece.card)
        return body(piece.card) if area in FIELD else 0

    def _bonus(self, change: Change, amount: int, seen: CardView) -> float:
        """What a change is worth to the owner of the card that gets it."""
        battle = self.view.battle
        fighting = battle is not None and seen.uid in (battle.attacker, battle.target)
        if change.kind == "power" and battle and fighting and not self.my_turn:
            swing = 2.2 if abs(amount) >= battle.needed > 0 else 0.3 if battle.needed else 0
            return copysign(swing + 0.05, amount) if amount else 0
        if change.kind == "power":
            mine = seen.owner == self.seat
            counts = fighting or (self.can_attack(seen) if mine else self.my_turn and seen.rested)
            return amount / (3000 if counts else 30000) * (1 + seen.power / 50000)
        if change.kind == "cost":
            return amount * (0.05 + seen.cost / 200)
        if change.kind in _HARMFUL or change.kind.startswith("zero"):
            return -0.2 - seen.power / 10000
        if change.word in (RUSH, RUSH_CHARACTER):
            return 0.8 if seen.new and not seen.rested else 0
        return 0.6 if fighting or self.can_attack(seen) else 0.2

    def gain(self, scope: Frame, step: Step, piece: Piece) -> float:
        """What it is worth to the bot that this is done to this card."""
        sign = 1 if piece.owner == self.seat else -1
        seen = self.cards.get(piece.uid)
        if isinstance(step, do.Send | do.KO):
            to = step.to if isinstance(step, do.Send) else "trash"
            return sign * (self._having(piece, to) - self._having(piece, piece.area))
        if isinstance(step, do.Play):
            return body(piece.card) - self._having(piece, piece.area) / 2
        if isinstance(step, do.Select):
            pools = getattr(step.target, "pools", ())
            own_only = all(pool.owner == "you" for pool in pools)
            return body(piece.card) * (1 if own_only or sign < 0 else -1) / 2
        if isinstance(step, do.Reveal | do.ActivateEvent):
            return 0 if scope.paying else self.keep(piece.card)
        if seen is None:
            return 0.15 if isinstance(step, do.Look) else 0
        if isinstance(step, do.Rest | do.SetActive):
            if seen.rested == isinstance(step, do.Rest):
                return 0
            return sign * self._standing(seen) * (1 if seen.rested else -1)
        if isinstance(step, do.Grant):
            amounts = (value(self.game, scope, change.amount) for change in step.changes)
            return sign * sum(map(self._bonus, step.changes, amounts, [seen] * len(step.changes)))
        if isinstance(step, do.GiveDon):
            spare = any(don.rested for don in self.mine.dons)
            return sign * (0.4 if self.can_attack(seen) else 0.02) if spare else 0
        return seen.power / 10000 if isinstance(step, do.Redirect) else 0

    def _standing(self, seen: CardView) -> float:
        """What it is worth to its owner that a card is active."""
        owners_turn = seen.owner == self.view.active
        if seen.card is DON_CARD:
            return 0.3 if owners_turn else 0.05
        if seen.area == "stage":
            return 0.02
        fights = owners_turn and not seen.new and seen.power >= 4000
        attacks = seen.power / 8000 if fights else 0
        blocks = 0.6 if BLOCKER in seen.keywords else 0
        return 0.1 + attacks + blocks

    def _reach(self, scope: Frame, target: Target, step: Step) -> float:
        if isinstance(target, Both):
            return sum(self._reach(scope, part, step) for part in target.parts)
        if isinstance(target, Top):
            pile = self.game.sides[seats(scope, target.owner)[0]].areas[target.area]
            count = max(value(self.game, scope, target.count), 0)
            total = sum(self.gain(scope, step, piece) for piece in pile[:count])
            return max(total, 0) if target.up_to else total
        if not isinstance(target, Pick):
            return sum(self.gain(scope, step, piece) for piece in settled(self.game, scope, target))
        if target.pools[0].areas == ("seen",):
            return 0.8
        pieces = candidates(self.game, scope, target, step)
        mine = seat_of(scope, target.by) == self.seat
        gains = sorted((self.gain(scope, step, piece) for piece in pieces), reverse=mine)
        least, most = (max(value(self.game, scope, n), 0) for n in (target.least, target.most))
        return sum(gains[:least]) + sum(gain for gain in gains[least:most] if gain > 0)

    def worth(self, scope: Frame, steps: Steps) -> float:
        return sum(self._worth(scope, step) for step in steps)

    def _worth(self, scope: Frame, step: Step) -> float:
        sign = 1 if seat_of(scope, getattr(step, "by", "you")) == self.seat else -1
        match step:
            case do.Targeted():
                return self._reach(scope, step.target, step)
            case do.If():
                likely = Fact("did") in find(step.condition, Fact) or holds(
                    self.game, scope, step.condition
                )
                return self.worth(scope, step.then if likely else step.otherwise)
            case do.May():
                return sign * max(sign * self.worth(scope, step.steps), 0)
            case do.Later():
                return self.worth(scope, step.steps)
            case do.Choose():
                return sign * max(sign * self.worth(scope, option) for option in step.options)
            case do.Draw():
                count = max(value(self.game, scope, step.count), 0)
                runs_out = (
                    self.mine.deck <= count + 3 and "empty deck wins" not in self.mine.changes
                )
                return sign * count * (-3 if runs_out and sign > 0 else 0.95)
            case do.AddDon():
                return sign * 0.7 * min(step.count, self.mine.don_deck)
            case do.Damage():
                return 2.5 if seat_of(scope, step.player) != self.seat else -2.5
            case do.UseEffect():
                return self.effects(scope.card, scope.source, step.label)
            case do.Win() | do.ExtraTurn():
                return -20 if getattr(step, "player", "you") != "you" else 9
        return 0.15 if isinstance(step, do.Bind) else 0

    def ability(self, card: Card, uid: int, index: int) -> float:
        ability, scope = card.abilities[index], Frame(self.seat, uid, card, index)
        gain = self.worth(scope, ability.steps)
        scope.paying = True
        return gain + self.worth(scope, ability.cost)

    def effects(self, card: Card, uid: int, label: str) -> float:
        """What a card's effects of one timing are worth now. One with a cost can be declined."""
        total = 0.0
        for index, ability in enumerate(card.abilities):
            if any(when.label == label for when in ability.timings):
                gain = self.ability(card, uid, index)
                total += max(gain, 0) if ability.cost else gain
        return total

    def playing(self, seen: CardView) -> float:
        """What it is worth to play a card from the hand now."""
        card = seen.card
        if card.category == EVENT:
            return self.effects(card, seen.uid, "Main") - 0.7
        if card.category != CHARACTER:
            return -1 if self.mine.stage else 1
        others = [body(other.card) for other in self.mine.characters]
        room = min(others) + 0.5 if len(others) == 5 else 0
        held_back = card.counter / 2000 if card.power < 3000 and not card.keywords else 0.3
        return body(card) + self.effects(card, seen.uid, "On Play") - room - held_back
