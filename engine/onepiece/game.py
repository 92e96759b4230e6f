"""The way into the rules: start a game, and answer its prompt with a move.

game = new_game([deck, other_deck])
while game.prompt:
    game, events = play(game, choose_among(game.prompt.options))
"""

from collections.abc import Mapping, Sequence

from engine.onepiece.cards import CATEGORIES, DON_CARD, EVENT, LEADER, UNKNOWN, Card
from engine.onepiece.decks import DECK_SIZE, Deck, card_problem, don_deck_size
from engine.onepiece.moves import Event, Move, Prompt, Refusal, Refused
from engine.onepiece.rules import battle, turn
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.by_hand import start_manual_move
from engine.onepiece.rules.judging import correct
from engine.onepiece.rules.machine import finish, run
from engine.onepiece.rules.permanents import settle
from engine.onepiece.rules.playing import why_not_play
from engine.onepiece.state import AREAS, FIELD, Frame, Game, Piece, Side

OVERRIDE = "override"  # as a move's `action`: a judge allows it, whatever the rules say
COUNTER_VALUES = (1000, 2000)  # that a real card may be trashed for without being named
_PROMPT_RULES = {
    "toss": "R17", "order of play": "R17", "mulligan": "R19", "main": "R25", "block": "R41",
    "counter": "R42", "trigger": "R49", "make room": "R30", "order": "R83", "use": "R71",
    "replace": "R68", "arrange": "R15", "reveal": "R14", "shuffle": "R17",
}  # fmt: skip


def place(game: Game, seat: int, card: Card, area: str) -> Piece:
    """Put a new card at the end of an area, while a position is being laid out."""
    piece = Piece(game.new_uid(), seat, card, area)
    game.sides[seat].areas[area].append(piece)
    game.pieces[piece.uid] = piece
    return piece


def new_game(decks: Sequence[Deck], library: Mapping[str, Card] | None = None) -> Game:
    """A deck with no cards is a real one that its player holds; `library` then names its cards.

    The decks are not checked here: `decks.problems` does that.
    """
    game = Game([Side({area: [] for area in AREAS}, not deck.cards) for deck in decks])
    game.library = {} if library is None else library
    for seat, deck in enumerate(decks):
        place(game, seat, deck.leader, "leader")
        for card in deck.cards or [UNKNOWN] * DECK_SIZE:
            place(game, seat, card, "deck")
        for _ in range(don_deck_size(deck.leader)):
            place(game, seat, DON_CARD, "DON!! deck")
    game.stack.append(Frame(0, steps=turn.SET_UP))
    settle(game)
    run(game)
    return game


def _why_not(game: Game, prompt: Prompt, move: Move) -> Refusal:
    piece, target = game.pieces.get(move.card), game.pieces.get(move.target)
    fighters = ("leader", "character")
    found = None
    if piece is None or piece.owner != move.seat:
        pass
    elif move.kind == "play" and piece.area == "hand" and prompt.kind in ("main", "counter"):
        found = why_not_play(game, piece, len(active_don(game, move.seat)), prompt.kind)
    elif move.kind == "give":
        found = Refusal(
            "R34", "Active DON!! are given to your Leader or Characters, outside battle."
        )
    elif move.kind == "activate" and piece.area in (*fighters, "stage"):
        found = Refusal("R61", "[Activate: Main] is used in your Main Phase, outside battle.")
        found = turn.why_not_activate(game, piece, move.amount) if prompt.kind == "main" else found
    elif move.kind == "attack" and prompt.kind == "main":
        found = Refusal("R39", "A Leader or Character attacks the other Leader or a Character.")
        if (
            piece.area in fighters
            and target
            and target.owner != move.seat
            and target.area in fighters
        ):
            found = battle.why_not_attacker(game, piece) or battle.why_not_target(
                game, piece, target
            )
    elif move.kind == "block" and game.battle and game.battle.attacker in game.pieces:
        found = battle.why_not_block(game, piece)
    elif move.kind == prompt.kind == "counter" and piece.area == "hand":
        found = battle.why_not_counter(game, piece)
    elif move.kind == prompt.kind == "trigger":
        found = Refusal("R49", "That Life card has no [Trigger].")
    return found or Refusal(
        _PROMPT_RULES.get(prompt.kind, "R73"), "That is not one of the choices."
    )


def _check(game: Game, prompt: Prompt, move: Move) -> None:
    listed = move._replace(number="") if move.number else move
    if listed in prompt.options:
        return
    if prompt.kind == move.kind == "shuffle":
        if sorted(move.order) == list(range(prompt.size)):
            return
        raise Refused("R17", "A shuffle must name each place in the pile once.")
    if move.kind == "give" and 0 < move.amount <= len(active_don(game, move.seat)):
        if listed._replace(amount=1) in prompt.options:
            return
    elif _is_unnamed_counter(game, move) and listed._replace(amount=0) in prompt.options:
        return
    raise Refused(*_why_not(game, prompt, move))


def _is_unnamed_counter(game: Game, move: Move) -> bool:
    piece = game.pieces.get(move.card)
    unknown = piece is not None and piece.card is UNKNOWN
    return unknown and move.kind == "counter" and move.amount in COUNTER_VALUES


def _name(game: Game, prompt: Prompt, piece: Piece, move: Move) -> None:
    """Learn what a real card is, and judge the move again knowing it."""
    card = game.library.get(move.number)
    if card is None or card.category not in CATEGORIES or card.category == LEADER:
        raise Refused("R3", "Say which Character, Event or Stage card this is.")
    if problem := card_problem(game.sides[piece.owner].leader.card, card):
        raise Refused("R4" if problem == "color" else "R6", "This Leader's deck cannot hold it.")
    piece.card = card
    if move.kind == "reveal":
        return
    run(game)  # the step only asks its question again
    try:
        _check(game, game.prompt or prompt, move)
    except Refused:
        piece.card, game.prompt = UNKNOWN, prompt
        raise


def can_override(game: Game, move: Move) -> bool:
    """Whether the game could go on from a move, though a rule forbids it."""
    prompt, piece, target = game.prompt, game.pieces.get(move.card), game.pieces.get(move.target)
    if prompt is None or piece is None or not prompt.seat == piece.owner == move.seat:
        return False
    card = game.library.get(move.number, UNKNOWN) if piece.card is UNKNOWN else piece.card
    fighters = ("leader", "character")
    match prompt.kind, move.kind:
        case "main", "play":
            return piece.area == "hand" and card.category in CATEGORIES[1:]
        case "main", "attack":
            opposed = target is not None and target.owner != move.seat and target.area in fighters
            return opposed and piece.area in fighters
        case "main", "activate":
            return piece.area in FIELD and move.amount in dict(card.listeners.get("activate", ()))
        case "block", "block":
            return piece.area == "character"
        case "counter", "play":
            return piece.area == "hand" and card.category == EVENT
    return False


def _override(game: Game, move: Move) -> None:
    try:
        play(game, move)
    except Refused as refusal:
        if not can_override(game, move):
            raise
        game.events.append(Event("override", move.seat, detail=refusal.rule))
        piece = game.pieces[move.card]
        piece.card = game.library[move.number] if piece.card is UNKNOWN else piece.card
        game.stack[-1].answers.append(move)
        run(game)
    else:
        _answer(game, move)


def _answer(game: Game, move: Move) -> None:
    prompt = game.prompt
    assert prompt
    if move.seat != prompt.seat:
        raise Refused("R66", "It is the other player's decision.")
    _check(game, prompt, move)
    piece = game.pieces.get(move.card)
    if piece and prompt.named and piece.card is UNKNOWN and not _is_unnamed_counter(game, move):
        _name(game, prompt, piece, move)
    if move.kind != "reveal":
        game.stack[-1].answers.append(move)
    run(game)


def apply(game: Game, move: Move) -> list[Event]:
    """Make a move in this game. A move that is `Refused` leaves it as it was."""
    if game.prompt is None:
        raise Refused("R96", "The game is over.")
    if move.seat not in (0, 1):
        raise Refused("R3", "There is no such seat.")
    game.events = []
    if move.kind == "concede":
        finish(game, 1 - move.seat, "concession")
    elif move.kind == "manual":
        start_manual_move(game, move)
        run(game)
    elif move.kind == "correct":
        correct(game, move)
    elif move.action == OVERRIDE:
        _override(game, move._replace(action=""))
    else:
        _answer(game, move)
    game.revision += 1
    return game.events


def play(game: Game, move: Move) -> tuple[Game, list[Event]]:
    """As `apply`, but on a copy."""
    after = game.copy()
    return after, apply(after, move)
