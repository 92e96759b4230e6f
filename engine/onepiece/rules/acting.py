"""Carries out the instructions of an effect."""

from dataclasses import replace

from engine.onepiece import actions as act
from engine.onepiece.actions import Targeted
from engine.onepiece.effects import Pick, Target, Top
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind
from engine.onepiece.moves import Event, Move
from engine.onepiece.rules.areas import add_don, draw, give, is_don, reorder_deck
from engine.onepiece.rules.board import (
    bound,
    origin_of,
    seat_of,
    value,
)
from engine.onepiece.rules.choosing import (
    ask_shuffle,
    can_rest,
    can_send,
    can_set_active,
    choose,
    note,
    pick_cards,
)
from engine.onepiece.rules.machine import (
    Do,
    ask,
    ask_amount,
    ask_end,
    ask_word,
    carries_out,
    end_game,
    identify,
    procedure,
    tell,
)
from engine.onepiece.rules.removal import Strike
from engine.onepiece.rules.timing import fire
from engine.onepiece.state import Frame, Game, Piece

HIGHEST_COST = 10


def done(frame: Frame, happened: object, enough: bool = True) -> None:
    frame.did = bool(happened) and enough
    frame.acted = frame.acted or bool(happened)


def _uids(pieces: list[Piece]) -> tuple[int, ...]:
    return tuple(piece.uid for piece in pieces)


def _show(game: Game, pieces: list[Piece], *viewers: int) -> None:
    hidden = [(piece.uid, seat) for piece in pieces if piece.hidden for seat in viewers]
    game.shown += [pair for pair in hidden if pair not in game.shown]


def _reveal(game: Game, pieces: list[Piece]) -> None:
    for piece in pieces:
        if piece.card.number and not all((piece.uid, seat) in game.shown for seat in (0, 1)):
            game.events.append(
                Event(EventKind.REVEALED, piece.owner, 0, piece.card.number, origin=piece.area)
            )
    _show(game, pieces, 0, 1)


def chosen_by(game: Game, frame: Frame, step: Targeted) -> list[Piece]:
    """For a step that asks nothing more."""
    pieces, enough = choose(game, frame, step)
    note(game, frame, step, pieces)
    done(frame, pieces, enough)
    return pieces


@carries_out(act.Select)
def _select(game: Game, frame: Frame, step: act.Select) -> None:
    for piece in chosen_by(game, frame, step):
        if not piece.hidden:
            tell(game, EventKind.SELECTED, piece)


@carries_out(act.Look)
def _look(game: Game, frame: Frame, step: act.Look) -> None:
    pieces = chosen_by(game, frame, step)
    frame.bindings["seen"] = list(_uids(pieces))
    _show(game, pieces, frame.seat)
    if pieces:
        game.events.append(
            Event(EventKind.LOOKED, frame.seat, amount=len(pieces), origin=pieces[0].area)
        )
        frame.then(*([Do("read")] if step.pause else []))


@procedure
def read(game: Game, frame: Frame) -> None:
    ask_word(game, frame, frame.seat, PromptKind.LOOK, MoveKind.DONE)


@carries_out(act.Reveal)
def _reveal_step(game: Game, frame: Frame, step: act.Reveal) -> None:
    pieces, enough = choose(game, frame, step)
    identify(game, frame, pieces)
    note(game, frame, step, pieces)
    done(frame, pieces, enough)
    frame.bindings["revealed"] = list(_uids(pieces))
    if isinstance(step.target, Top):
        frame.bindings["seen"] = list(_uids(pieces))
    _reveal(game, pieces)


@carries_out(act.KO)
def _ko(game: Game, frame: Frame, step: act.KO) -> None:
    pieces, enough = choose(game, frame, step)
    note(game, frame, step, pieces)
    fallen = [piece for piece in pieces if piece.area in ("character", "stage")]
    frame.then(Strike(_uids(fallen), "K.O.", full=enough))


def _arranged(game: Game, frame: Frame, step: act.Send, pieces: list[Piece]) -> list[Piece]:
    """Cards are arranged from the top down, by whoever looked at them or else their owner (R15)."""
    arranged: list[Piece] = []
    for owner in (game.active, 1 - game.active):
        left = [piece for piece in pieces if piece.owner == owner]
        seat = seat_of(frame, step.by) if left and left[0].area in ("deck", "life") else owner
        while len(left) > 1:
            options = [
                *(Move(seat, MoveKind.PICK, piece.uid) for piece in left),
                Move(seat, MoveKind.DONE),
            ]
            choice = ask(game, frame, seat, PromptKind.ARRANGE, options)
            if choice.kind == MoveKind.DONE:
                break
            arranged.append(game.pieces[choice.card])
            left.remove(arranged[-1])
        arranged += left
    return arranged


def _is_ordered(frame: Frame, target: Target, pieces: list[Piece]) -> bool:
    """Cards come off a pile in order. So do picked ones, unless their owner did not pick them."""
    if isinstance(target, Pick):
        return all(p.owner == seat_of(frame, target.by) or p.hidden for p in pieces)
    return isinstance(target, Top)


@carries_out(act.Send)
def _send(game: Game, frame: Frame, step: act.Send) -> None:
    chosen, enough = choose(game, frame, step)
    pieces = [piece for piece in chosen if can_send(game, frame, piece, step.to)]
    target = step.target
    fetched = isinstance(target, Pick) and any(pool.traits for pool in target.pools)
    shown = [piece for piece in pieces if piece.hidden and fetched and step.to != "trash"]
    identify(game, frame, shown)
    if pieces and step.end == "either":
        chooser = seat_of(frame, step.by)
        step = replace(step, end=ask_end(game, frame, chooser, PromptKind.TO_WHICH_END))
    shuffled = isinstance(frame.steps[min(frame.step + 1, len(frame.steps) - 1)], act.Shuffle)
    if step.to in ("deck", "life") and not shuffled and not _is_ordered(frame, target, pieces):
        pieces = _arranged(game, frame, step, pieces)
    elif isinstance(target, Top) and step.end == "top" and step.to == "life":
        pieces.reverse()  # they move one at a time
    note(game, frame, step, chosen)
    _reveal(game, shown)  # R14
    frame.then(Strike(_uids(pieces), "removed", step, enough and len(pieces) == len(chosen)))


@carries_out(act.Rest)
def _rest(game: Game, frame: Frame, step: act.Rest) -> None:
    chosen, enough = choose(game, frame, step)
    note(game, frame, step, chosen)
    pieces = [piece for piece in chosen if can_rest(game, frame, piece)]
    frame.then(Strike(_uids(pieces), "rested", full=enough and len(pieces) == len(chosen)))


@carries_out(act.SetActive)
def _set_active(game: Game, frame: Frame, step: act.SetActive) -> None:
    chosen, enough = choose(game, frame, step)
    note(game, frame, step, chosen)
    pieces = [piece for piece in chosen if can_set_active(game, frame, piece)]
    for piece in pieces:
        piece.rested = False
        tell(game, EventKind.SET_ACTIVE, piece)
        if not is_don(piece):
            fire(game, "set active", piece.owner, piece, origin_of(game, frame))
    done(frame, pieces, enough)


@carries_out(act.TurnLife)
def _turn_life(game: Game, frame: Frame, step: act.TurnLife) -> None:
    chosen, enough = choose(game, frame, step)
    pieces = [piece for piece in chosen if piece.area == "life" and piece.face_up != step.face_up]
    identify(game, frame, pieces)
    note(game, frame, step, chosen)
    for piece in pieces:
        piece.face_up = step.face_up
        tell(game, EventKind.TURNED, piece, detail="face-up" if step.face_up else "face-down")
    done(frame, pieces, enough)


@carries_out(act.GiveDon)
def _give_don(game: Game, frame: Frame, step: act.GiveDon) -> None:
    if not any(game.sides[seat].areas[area] for seat in (0, 1) for area in ("cost", "given")):
        return done(frame, False)
    chosen, enough = choose(game, frame, step)
    gifts: list[tuple[Piece, list[Piece]]] = []
    for piece in (piece for piece in chosen if piece.area in ("leader", "character")):
        own = [don for don in game.sides[piece.owner].areas["given"] if don.host == piece.uid]
        foreign = game.sides[1 - piece.owner].areas
        taken = own + foreign["cost"] + foreign["given"] + [d for _, dons in gifts for d in dons]
        gifts.append((piece, pick_cards(game, frame, step.don, step, taken)))
    note(game, frame, step, chosen)
    for piece, dons in gifts:
        give(game, dons, piece)
    least = value(game, frame, step.don.least)
    enough = enough and all(len(dons) >= least for _, dons in gifts)
    return done(frame, any(dons for _, dons in gifts), enough)


@carries_out(act.Redirect)
def _redirect(game: Game, frame: Frame, step: act.Redirect) -> None:
    for piece in chosen_by(game, frame, step):
        if game.battle and piece.owner != game.active and piece.area in ("leader", "character"):
            game.battle.target = piece.uid
            tell(game, EventKind.TARGET_CHANGED, piece)


@carries_out(act.Draw)
def _draw(game: Game, frame: Frame, step: act.Draw) -> None:
    seat = seat_of(frame, step.by)
    count = min(value(game, frame, step.count), len(game.sides[seat].areas["deck"]))
    if count <= 0 or (seat == frame.seat and bound(game, seat, "no draw")):
        return done(frame, False)
    earlier = frame.bindings.get("drawn", []) if step.up_to else []
    if step.up_to:  # one at a time (R73)
        if ask_word(game, frame, seat, PromptKind.MAY, MoveKind.YES, MoveKind.NO) == MoveKind.NO:
            return done(frame, earlier)
        frame.then(*([replace(step, count=count - 1)] if count > 1 else []))
    count = 1 if step.up_to else count
    draw(game, frame, seat, count)
    frame.bindings["drawn"] = [*earlier, *_uids(game.sides[seat].areas["hand"][-count:])]
    return done(frame, True)


@carries_out(act.AddDon)
def _add_don(game: Game, frame: Frame, step: act.AddDon) -> None:
    seat = seat_of(frame, step.by)
    count = min(step.count, len(game.sides[seat].areas["DON!! deck"]))
    count = ask_amount(game, frame, seat, PromptKind.HOW_MANY, 0 if step.up_to else count, count)
    done(frame, add_don(game, seat, count, step.rested))


@carries_out(act.Shuffle)
def _shuffle(game: Game, frame: Frame, step: act.Shuffle) -> None:
    shuffle_deck(game, frame, seat_of(frame, step.by))
    frame.did = frame.did or frame.paying


@procedure
def shuffle_deck(game: Game, frame: Frame, seat: int) -> None:
    reorder_deck(game, seat, ask_shuffle(game, frame, seat, game.sides[seat].areas["deck"]))


@carries_out(act.Damage)
def _damage(game: Game, frame: Frame, step: act.Damage) -> None:
    done(frame, True)
    frame.then(Do("deal_damage", (seat_of(frame, step.player), step.count, False, 0)))


@carries_out(act.Win)
def _win(game: Game, frame: Frame, step: act.Win) -> None:
    game.events.append(
        Event(EventKind.RESOLVED, frame.seat, frame.source, frame.card.number, amount=frame.index)
    )
    end_game(game, seat_of(frame, step.player), "card")


@carries_out(act.ExtraTurn)
def _extra_turn(game: Game, frame: Frame, step: act.ExtraTurn) -> None:
    game.extra_turns.append(frame.seat)
    game.events.append(Event(EventKind.EXTRA_TURN, frame.seat))
    done(frame, True)


@carries_out(act.ChooseCost)
def _choose_cost(game: Game, frame: Frame, step: act.ChooseCost) -> None:
    chosen = ask_amount(game, frame, frame.seat, PromptKind.WHICH_COST, 0, HIGHEST_COST)
    frame.bindings["chosen cost"] = [chosen]
    game.events.append(Event(EventKind.COST_CHOSEN, frame.seat, amount=chosen))
