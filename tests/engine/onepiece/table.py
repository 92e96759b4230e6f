"""Lays out a board and scripts its players. A missing or a spare answer fails the test."""

from itertools import count
from typing import NamedTuple

import pytest

from engine.onepiece.cards import COLORS, DON_CARD, Card, Printed
from engine.onepiece.game import apply, place
from engine.onepiece.moves import Move, Refused
from engine.onepiece.rules import board, turn
from engine.onepiece.rules.machine import run
from engine.onepiece.rules.permanents import settle
from engine.onepiece.state import AREAS, Frame, Game, Piece, Side
from engine.onepiece.text.compiler import compile_card

_numbers = count(1)


def card(text="", category="Character", *, manual=False, **facts):
    number = f"TS{next(_numbers):05}"
    fights = category in ("Character", "Leader")
    facts = {"name": number, "colors": ("red",), "cost": 1, "power": 3000 * fights} | facts
    compiled = compile_card(Printed(number, category=category, text=text, **facts))
    assert compiled.automated != manual, compiled.unread
    return compiled


def leader(text="", **facts):
    return card(text, "Leader", **{"cost": 0, "power": 5000, "life": 5, "colors": COLORS} | facts)


def event(text, **facts):
    return card(text, "Event", **facts)


def stage(text="", **facts):
    return card(text, "Stage", **facts)


FILLER = card()


class Laid(NamedTuple):
    card: object
    rested: bool = False
    don: int = 0
    face_up: bool = False


def rested(what, don=0):
    return Laid(what, True, don)


def given(what, don):
    return Laid(what, don=don)


def face_up(what):
    return Laid(what, face_up=True)


class Reply(NamedTuple):
    """An answer to a block, counter or Trigger prompt, which are otherwise passed."""

    prompt: str
    kind: str
    card: object = None
    on: object = None


def block(what):
    return Reply("block", "block", what)


def counter(what, on=None):
    return Reply("counter", "counter", what, on)


def use(what):
    return Reply("counter", "play", what)


def arrange(what):
    return Reply("arrange", "pick", what)


TRIGGER = Reply("trigger", "trigger")
ACTIVE_DON, RESTED_DON, GIVEN_DON = ("cost", False), ("cost", True), ("given", False)


class Seat:
    def __init__(self, game, seat):
        self.side = game.sides[seat]

    def __getattr__(self, area):
        return self.side.areas[area]

    leader = property(lambda self: self.side.leader)
    field = property(lambda self: self.side.areas["character"])
    active = property(lambda self: sum(not don.rested for don in self.cost))
    rested = property(lambda self: sum(don.rested for don in self.cost))
    dons = property(lambda self: len(self.cost) + len(self.given))
    sizes = property(lambda self: (len(self.hand), len(self.life), len(self.trash)))


class Table:
    """A is in the Main Phase of turn 5. Each side has 3 Life, a deck of 20, and 10 DON!!."""

    def __init__(self, a=None, b=None, library=None):
        self.library = library
        self.game = game = Game([Side({area: [] for area in AREAS}, turns=3) for _ in "ab"], 5)
        game.phase = "main"
        self.a, self.b = Seat(game, 0), Seat(game, 1)
        self.asked, self.events = [], []
        for seat, side in enumerate((a, b)):
            self._lay(seat, **(side or {}))
        game.stack.append(Frame(0, steps=(turn.MAIN,)))
        settle(game)
        run(game)

    def _lay(self, seat, *, don=None, rested_don=0, life=3, deck=(), depth=20, **areas):
        areas = {"leader": leader()} | areas
        areas["character"] = areas.pop("field", ())
        areas["life"] = [FILLER] * life if isinstance(life, int) else life
        areas["deck"] = [*deck, *[FILLER] * (depth - len(deck))]
        for area, cards in areas.items():
            for one in cards if type(cards) in (list, tuple) else [cards]:
                laid = one if isinstance(one, Laid) else Laid(one)
                piece = place(self.game, seat, self._card(laid.card), area)
                piece.rested, piece.don, piece.face_up = laid.rested, laid.don, laid.face_up
                for _ in range(laid.don):
                    place(self.game, seat, DON_CARD, "given").host = piece.uid
        spare = 10 - len(self.game.sides[seat].areas["given"])
        active = spare - rested_don if don is None else don
        for at in range(spare):
            piece = place(
                self.game, seat, DON_CARD, "cost" if at < active + rested_don else "DON!! deck"
            )
            piece.rested = active <= at < active + rested_don

    def _card(self, what):
        return self.library[what] if isinstance(what, str) else what

    def __getitem__(self, what):
        """The piece of a card, looking at the field first."""
        if isinstance(what, Piece):
            return what
        pieces = [p for p in self.game.all_pieces() if p.card is self._card(what)]
        return min(pieces, key=lambda piece: AREAS.index(piece.area))

    def power(self, what):
        return board.power(self.game, self[what])

    def cost(self, what):
        return board.cost(self.game, self[what])

    def has(self, what, keyword):
        return board.has_keyword(self.game, self[what], keyword)

    def area(self, *whats):
        return " ".join(self[what].area for what in whats)

    def offered(self, kind="pick", at=0):
        """The cards among the options of a prompt that was asked since the last move."""
        return [cards for prompt, cards in self.asked if prompt.kind == kind][at]

    @property
    def kinds(self):
        return [prompt.kind for prompt, _ in self.asked]

    def _is(self, uid, what):
        piece = self.game.pieces.get(uid)
        if piece is None or isinstance(what, Piece):
            return piece is what
        if type(what) is tuple:
            return (piece.area, piece.rested) == what
        return piece.card is self._card(what)

    def _matches(self, move, answer):
        if isinstance(answer, Reply):
            target = (
                self[answer.on].uid if answer.on else self.game.battle and self.game.battle.target
            )
            fits = answer.card is None or self._is(move.card, answer.card)
            return move.kind == answer.kind and fits and move.target in (0, target)
        if isinstance(answer, int):
            return move.amount == answer and move.kind in ("amount", "option", "whose")
        if isinstance(answer, str) and not answer[-1].isdigit():
            return move.kind == answer
        return self._is(move.card, answer)

    def _reply(self, prompt, answers):
        due = answers and getattr(answers[0], "prompt", None) == prompt.kind
        if prompt.kind == "shuffle":
            return Move(prompt.seat, "shuffle", order=tuple(range(prompt.size))[::-1])
        if prompt.kind in ("block", "counter", "trigger", "arrange") and not due:
            return Move(prompt.seat, "done" if prompt.kind == "arrange" else "pass")
        if len(prompt.options) == 1 and not due:
            return prompt.options[0]
        assert answers, f"no answer for {prompt}"
        answer = answers.pop(0)
        moves = [move for move in prompt.options if self._matches(move, answer)]
        assert moves, f"{answer} is no answer to {prompt}"
        return moves[0]

    def do(self, move, *answers, until="main"):
        answers, self.asked = list(answers), []
        self.events = list(apply(self.game, move))
        while (prompt := self.game.prompt) and (
            prompt.kind != until or (answers and until != "main")
        ):
            pieces = (self.game.pieces.get(option.card) for option in prompt.options)
            self.asked.append((prompt, {piece.card for piece in pieces if piece}))
            self.events += apply(self.game, self._reply(prompt, answers))
        assert not answers, f"unused answers {answers}"
        return self

    def _own(self, what, area):
        pile = self.game.sides[self.game.active].areas[area]
        return next((p for p in pile if self._is(p.uid, what)), None) or self[what]

    def play(self, what, *answers, **more):
        return self.do(
            Move(self.game.active, "play", self._own(what, "hand").uid), *answers, **more
        )

    def give(self, what, amount=1, *answers):
        return self.do(Move(self.game.active, "give", self[what].uid, amount=amount), *answers)

    def attack(self, what=None, *answers, at=None, **more):
        """By the Leader and at the Leader, unless others are named."""
        seat, sides = self.game.active, self.game.sides
        attacker = self._own(what, "character") if what else sides[seat].leader
        target = self[at] if at else sides[1 - seat].leader
        return self.do(Move(seat, "attack", attacker.uid, target.uid), *answers, **more)

    def activate(self, what, *answers):
        piece = self[what]
        index = piece.card.listeners["activate"][0][0]
        return self.do(Move(self.game.active, "activate", piece.uid, amount=index), *answers)

    def end(self, *answers):
        return self.do(Move(self.game.active, "end"), *answers)

    def refuses(self, rule, act, *arguments, **more):
        before = self.game.copy()
        with pytest.raises(Refused) as refusal:
            act(*arguments, **more)
        assert refusal.value.rule == rule
        assert self.game == before
        return self


def numbers(cards):
    return {(one if isinstance(one, Card) else one.card).number for one in cards}


def cast(text, *answers, a=None, b=None):
    """A plays a free Event with this [Main] text."""
    one, a = event(f"[Main] {text}", cost=0), a or {}
    return Table(a | {"hand": [one, *a.get("hand", ())]}, b).play(one, *answers)
