"""What phones ask of a round. The server has already checked the role."""

from engine.deck.cards import Card
from engine.deck.flips import AlreadyFlipped, Refused
from engine.deck.notation import NotACard, read_cards
from pi_table.errors import BadInput
from pi_table.flipping.corrections import Correction
from pi_table.flipping.moves import Call, Draw, GoVirtual, Move, Shuffle
from pi_table.flipping.phone.undo import Undo
from pi_table.flipping.round import AnyRound
from pi_table.flipping.session import FlipSession
from pi_table.flipping.words import not_a_card
from pi_table.kiosk.guests import Guests
from pi_table.kiosk.table import revision_of
from pi_table.locale import _
from pi_table.phone.messages import Body, Request, Stale, confirm_first, field_of


def _card(body: Body) -> Card:
    text = field_of(body, "card", str)
    try:
        (typed,) = read_cards(text)
    except (NotACard, ValueError):
        raise BadInput(not_a_card(text)) from None
    return typed.card


def _answered(body: Body, played: AnyRound | None) -> AnyRound:
    """The round, if it is as the phone last saw it."""
    if not played or (body.get("round"), body.get("revision")) != revision_of(played):
        raise Stale
    return played


def _correction(played: AnyRound, body: Body) -> Correction:
    correction, place = Correction.of(played), field_of(body, "flip", int)
    match body.get("how") if 0 <= place < len(played.flips) else None:
        case "change":
            return correction.changing(place, _card(body))
        case "insert":
            return correction.inserting(place, _card(body))
        case "remove":
            return correction.removing(place)
    raise BadInput(_("The request lacks a proper {key}.", key="flip"))


def why_refused(refusal: Refused) -> str:
    if isinstance(refusal, AlreadyFlipped):
        return _("{card} was already flipped", card=refusal.card)
    return _("Flip {number} would no longer fit. Correct that one first.", number=refusal.position)


class RoundActions:
    def __init__(self, game: FlipSession, guests: Guests, undo: Undo) -> None:
        self._game, self._table, self._guests, self._undo = game, game.table, guests, undo

    def _submit(self, move: Move) -> None:
        if not self._table.submit(move, answering=self._table.revision):
            raise Stale

    def _in_play(self, request: Request) -> AnyRound:
        """A round that is put aside, or whose card is being peeled, takes no move."""
        shown = _answered(request.body, self._table.unfinished)
        if not shown.takes_flips or self._game.peel:
            raise Stale
        if not self._game.is_up:
            raise BadInput(_("The game is waiting. Go on with it at the table."))
        return shown

    def _own_turn(self, request: Request) -> AnyRound:
        shown = self._in_play(request)
        if self._guests.by_phone.get(request.phone) != shown.in_turn:
            raise BadInput(_("Wait for your turn"))
        return shown

    def _draw(self, request: Request, shown: AnyRound) -> None:
        if shown.real_deck:
            raise BadInput(_("Flip a real card at the table"))
        if not request.game:  # programs at the address that names no game expect the card at once
            self._submit(Draw())
        elif not self._game.begin_draw(answering=revision_of(shown)):
            raise Stale

    def draw(self, request: Request) -> None:
        self._draw(request, self._own_turn(request))

    def flip(self, request: Request) -> None:
        """The host does, for whoever is in turn."""
        self._draw(request, self._in_play(request))

    def call(self, request: Request) -> None:
        shown, call = self._own_turn(request), field_of(request.body, "call", str)
        if call not in shown.calls:
            raise BadInput(_("The request lacks a proper {key}.", key="call"))
        self._submit(Call(call))

    def start(self, request: Request) -> None:
        game, playing = self._game, self._table.unfinished
        beginning = game.beginning(self._table.shown)
        if (
            playing
            and not isinstance(beginning, Shuffle)
            and request.body.get("round") != playing.seq
        ):
            raise Stale
        if rival := game.stage.rival_in_play(game.name):
            question = _("{game} is being played. Put it aside, and start this game?", game=rival)
            confirm_first(request.body, question)
        self._submit(beginning)

    def virtual(self, request: Request) -> None:
        if not _answered(request.body, self._game.real_deck.round).cards_left:
            raise Stale
        question = _("The cards that remain are shuffled on screen. The flips so far become final.")
        confirm_first(request.body, question)
        self._submit(GoVirtual())

    def set_mode(self, request: Request) -> None:
        key, modes = self._game.mode_key, self._table.kind.MODES
        if key in request.body:
            if field_of(request.body, key, type(modes[0])) not in modes:
                raise BadInput(_("The request lacks a proper {key}.", key=key))
            self._game.mode.set(request.body[key])

    def enter(self, request: Request) -> None:
        """It is the answer, while the table asks about a flip."""
        deck = self._game.real_deck
        shown, card = _answered(request.body, deck.round), _card(request.body)
        if shown.awaits_call:
            raise BadInput(
                _("{name} must call first, at the table or by phone.", name=shown.in_turn)
            )
        if not (
            deck.answer(asked.flip, card)
            if (asked := deck.question)
            else deck.enter(card, answering=revision_of(shown))
        ):
            raise Stale

    def no_card(self, request: Request) -> None:
        deck = self._game.real_deck
        _answered(request.body, deck.round)
        if not deck.question or field_of(request.body, "question", int) != deck.flips_settled:
            raise Stale
        deck.answer(deck.question.flip, None)

    def correct(self, request: Request) -> None:
        played = _answered(request.body, self._table.correctable())
        correction = _correction(played, request.body)
        if correction.changes_result():
            confirm_first(
                request.body, self._game.words.result_change(played, correction.replayed())
            )
        if not self._table.correct(correction):
            raise Stale

        def take_back() -> None:
            now = self._table.correctable()
            is_untouched = now and revision_of(now) == (played.seq, played.revision + 1)
            if not (
                now
                and is_untouched
                and self._table.correct(Correction(now, played.flips, played.asides))
            ):
                raise Stale

        self._undo.offer(
            _("Flip {number} was corrected.", number=request.body["flip"] + 1), take_back
        )
