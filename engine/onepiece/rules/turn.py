"""Set-up, and the five phases of a turn."""

from zlib import crc32

from engine.onepiece.cards import UNKNOWN
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind
from engine.onepiece.moves import Event, Move, Refusal
from engine.onepiece.rules.areas import active_don, add_don, deck_out, draw, give, move, relocate
from engine.onepiece.rules.battle import attack, expire, why_not_attacker, why_not_target
from engine.onepiece.rules.board import bound, changes, cost, holds, is_negated, power
from engine.onepiece.rules.choosing import can_pay
from engine.onepiece.rules.machine import Do, answer, ask, ask_word, do, procedure, wait
from engine.onepiece.rules.playing import play_from_hand, why_not_play
from engine.onepiece.rules.timing import RESOLVE, fire, frame_for, is_ready, release
from engine.onepiece.state import Frame, Game, Piece

HAND_SIZE = 5
SET_UP = (Do("shuffle_deck", (0,)), Do("shuffle_deck", (1,)), Do("toss"))
MAIN = Do("main_phase")
END = (Do("end_phase"), RESOLVE, Do("put_off_actions"), RESOLVE, Do("pass_turn"))
_TURN = (
    Do("refresh_phase"),
    RESOLVE,
    *do("refresh", "draw_phase", "don_phase", "main_starts"),
    RESOLVE,
    MAIN,
)


def _enter(game: Game, phase: str) -> None:
    game.phase = phase
    game.events.append(Event(EventKind.PHASE, game.active, detail=phase))


@procedure
def toss(game: Game, frame: Frame) -> None:
    winner = ask(
        game, frame, 0, PromptKind.TOSS, (Move(0, MoveKind.TOSS, amount=seat) for seat in (0, 1))
    ).amount
    goes_first = (
        ask_word(game, frame, winner, PromptKind.ORDER_OF_PLAY, MoveKind.FIRST, MoveKind.SECOND)
        == MoveKind.FIRST
    )
    game.first = game.active = first = winner if goes_first else 1 - winner
    game.events.append(Event(EventKind.GOES_FIRST, first, amount=winner))
    order = (first, 1 - first)
    frame.then(
        *(step for seat in (winner, 1 - winner) for step in (Do("game_starts", (seat,)), RESOLVE)),
        Do("deal_hands"),
        *(Do("mulligan", (seat,)) for seat in order),
        Do("deal_life"),
        *_TURN,
    )


@procedure
def game_starts(game: Game, frame: Frame, seat: int) -> None:
    fire(game, "game starts", seat)
    if game.waiting:
        frame.then(RESOLVE, Do("shuffle_deck", (seat,)))  # R18


@procedure
def deal_hands(game: Game, frame: Frame, *seats: int) -> None:
    for seat in seats or (game.first, 1 - game.first):
        draw(game, frame, seat, HAND_SIZE)


@procedure
def mulligan(game: Game, frame: Frame, seat: int) -> None:
    if (
        ask_word(game, frame, seat, PromptKind.MULLIGAN, MoveKind.KEEP, MoveKind.MULLIGAN)
        == MoveKind.MULLIGAN
    ):
        game.events.append(Event(EventKind.MULLIGAN, seat))
        for piece in list(game.sides[seat].areas["hand"]):
            relocate(game, piece, "deck")
        frame.then(Do("shuffle_deck", (seat,)), Do("deal_hands", (seat,)))


@procedure
def deal_life(game: Game, frame: Frame) -> None:
    for side in game.sides:
        for _ in range(side.leader.card.life):
            move(game, frame, side.areas["deck"][0], "life", on_top=True)


@procedure
def refresh_phase(game: Game, frame: Frame) -> None:
    game.turn, game.turn_began = game.turn + 1, game.revision
    game.sides[game.active].turns += 1
    game.used, game.positions, game.past = [], [], []
    game.events.append(Event(EventKind.TURN, game.active, amount=game.turn))
    _enter(game, "refresh")
    expire(game, "turn start")
    frame.then(Do("turn_starts"))


@procedure
def turn_starts(game: Game, frame: Frame) -> None:
    fire(game, "turn starts", game.active)


@procedure
def refresh(game: Game, frame: Frame) -> None:
    side = game.sides[game.active]
    staying = {uid for uid in game.modifiers if changes(game, uid, "no refresh")}
    for don in list(side.areas["given"]):
        relocate(game, don, "cost")
    for piece in side.on_field() + side.areas["cost"]:
        piece.rested = piece.rested and piece.uid in staying
    expire(game, "refresh")
    game.events.append(Event(EventKind.REFRESHED, game.active))


@procedure
def draw_phase(game: Game, frame: Frame) -> None:
    _enter(game, "draw")
    if game.turn > 1:
        draw(game, frame, game.active, 1)


@procedure
def don_phase(game: Game, frame: Frame) -> None:
    _enter(game, "DON!!")
    given = sum(m.value for m in bound(game, game.active, "new DON!! to Leader"))
    added = add_don(game, game.active, min(game.turn, 2))
    if given and added:
        side = game.sides[game.active]
        give(game, side.areas["cost"][-min(given, added) :], side.leader)


@procedure
def main_starts(game: Game, frame: Frame) -> None:
    _enter(game, "main")
    release(game, f"main of {game.active}")
    fire(game, "main starts", game.active)


def _position(game: Game) -> int:
    """A digest of the position, by which a player is kept from going round a loop again.

    No card has moved as long as no uid was given out.
    """
    cards = [
        (piece.card.number, piece.rested, piece.don, power(game, piece), cost(game, piece))
        for side in game.sides
        for piece in side.on_field()
    ]
    funds = [len(active_don(game, seat)) for seat in (0, 1)]
    lasting = sorted({(m.target, m.change.kind, m.change.word) for m in game.lasting})
    return crc32(repr((game.last_uid, cards, funds, lasting, len(set(game.used)))).encode())


def why_not_activate(game: Game, piece: Piece, index: int) -> Refusal | None:
    if all(index != own for own, _ in piece.card.listeners.get("activate", ())):
        return Refusal("R61", "That is not an [Activate: Main] effect.")
    frame, ability = frame_for(piece, index), piece.card.abilities[index]
    if is_negated(game, piece):
        return Refusal("R81", "The card's effects are negated.")
    if ability.once and (piece.uid, index) in game.used:
        return Refusal("R64", "This effect was already used this turn.")
    if not is_ready(game, frame, ability):
        return Refusal("R63", "The effect's condition is not met.")
    if ability.gate and not holds(game, frame, ability.gate):
        return Refusal("R76", "The condition before the colon is not met.")
    if not can_pay(game, frame, ability.cost):
        return Refusal("R71", "Its cost cannot be paid in full.")
    earlier = [position for *mark, position in game.positions if mark == [piece.uid, index]]
    if earlier and _position(game) in earlier:
        return Refusal("R100", "It was already used in this very position, and changed nothing.")
    return None


def _main_options(game: Game) -> list[Move]:
    seat = game.active
    mine, theirs = game.sides[seat].areas, game.sides[1 - seat].areas
    funds = len(active_don(game, seat))
    fighters = mine["leader"] + mine["character"]
    options = [
        Move(seat, MoveKind.PLAY, piece.uid)
        for piece in mine["hand"]
        if piece.card is UNKNOWN or not why_not_play(game, piece, funds)
    ]
    for piece in fighters + mine["stage"]:
        for index, _ in piece.card.listeners.get("activate", ()):
            if not why_not_activate(game, piece, index):
                options.append(Move(seat, MoveKind.ACTIVATE, piece.uid, amount=index))
    if funds:
        options += [Move(seat, MoveKind.GIVE, piece.uid, amount=1) for piece in fighters]
    exposed = theirs["leader"] + [piece for piece in theirs["character"] if piece.rested]
    for piece in fighters:
        if not piece.rested and not why_not_attacker(game, piece):
            reaches_all = changes(game, piece.uid, "attack active")
            options += [
                Move(seat, MoveKind.ATTACK, piece.uid, target.uid)
                for target in (theirs["leader"] + theirs["character"] if reaches_all else exposed)
                if not why_not_target(game, piece, target)
            ]
    return [*options, Move(seat, MoveKind.END)]


@procedure
def main_phase(game: Game, frame: Frame) -> None:
    choice = answer(frame) or wait(
        game, frame, game.active, PromptKind.MAIN, _main_options(game), named=True
    )
    game.unasked = 0
    if choice.kind == MoveKind.END:
        frame.then(*END)
        return
    piece = game.pieces[choice.card]
    frame.then(RESOLVE, MAIN)
    if choice.kind == MoveKind.PLAY:
        play_from_hand(game, frame, piece)
    elif choice.kind == MoveKind.GIVE:
        give(game, active_don(game, game.active)[: choice.amount], piece)
    elif choice.kind == MoveKind.ATTACK:
        attack(game, frame, piece, game.pieces[choice.target])
    else:
        if not piece.card.abilities[choice.amount].once:
            game.positions.append((piece.uid, choice.amount, _position(game)))
        game.stack.append(frame_for(piece, choice.amount, declared=True))


@procedure
def end_phase(game: Game, frame: Frame) -> None:
    _enter(game, "end")
    fire(game, "turn ends", game.active)


@procedure
def put_off_actions(game: Game, frame: Frame) -> None:
    release(game, "turn ends")


@procedure
def pass_turn(game: Game, frame: Frame) -> None:
    if any(later.due == "turn ends" for later in game.later):
        frame.then(*END[2:])
        return
    emptied = {past.seat for past in game.past if past.event == "deck emptied"}
    deck_out(game, [seat for seat in emptied if bound(game, seat, "late deck loss")])
    expire(game, "turn end")
    expire(game, "turn")
    game.active = game.extra_turns.pop() if game.extra_turns else 1 - game.active
    frame.then(*_TURN)
