"""The kiosk's side of the ONE PIECE page: each seat's question, and what its phone asks for."""

import math
from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from pi_table.errors import BadInput
from pi_table.games.onepiece.choices.afterwards import result_question
from pi_table.games.onepiece.choices.decks import deck_question, deck_title
from pi_table.games.onepiece.choices.more import glossary_question, undo_question
from pi_table.games.onepiece.choices.questions import Chooser, Option, Question
from pi_table.games.onepiece.choices.refused import why_not_dropped
from pi_table.games.onepiece.choices.spots import Spot
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.choices.watched import watched_question
from pi_table.games.onepiece.phone import views
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.match import Match, Mode
from pi_table.games.onepiece.words.status import MODES, series_line
from pi_table.hardware.camera_protocol import ShownCard
from pi_table.locale import _, in_language, tables_language
from pi_table.phone.messages import NeedsConfirming, Page, Request, Stale, field_of, language_view


def _spot(body: dict[str, Any], key: str) -> Spot:
    try:
        return Spot.named(field_of(body, key, str))
    except ValueError:
        raise BadInput(_("The request lacks a proper {key}.", key=key)) from None


class OnePiecePhones:
    def __init__(self, game: OnePieceSession) -> None:
        self._game, self._table, self._lobby = game, game.table, game.lobby
        self._requests = 0  # until there is one, no page is made and no card is read
        self._pasting: set[int] = set()
        self._left: dict[int, int] = {}  # by seat, the game whose result it has left for the lobby
        self._before_renaming: dict[str, str] = {}  # a question's new stamp, and its old one
        self._choosers = [
            Chooser(partial(self._question, seat), partial(self._asked_in, seat), game.naming.named)
            for seat in (0, 1)
        ]

    @property
    def host_link(self) -> str | None:
        link = self._game.links.host_link
        return link and f"{link}onepiece.html"

    def seat_link(self, seat: int) -> str | None:
        """The code is in the part of the address that a browser sends to nobody."""
        link = self._game.links.guest_link
        code = link and self._lobby.seats.code(seat)
        return code and f"{link}onepiece.html#{code}"

    @property
    def _people(self) -> tuple[int, ...]:
        match = self._table.unfinished
        return (match.setup.mode if match else self._lobby.mode).people

    @property
    def _seated(self) -> dict[str, int]:
        """A phone that has the seat which the bot now takes sees nothing of it."""
        return {p: seat for p, seat in self._lobby.seats.by_phone.items() if seat in self._people}

    def _in_language_of(self, seat: int) -> AbstractContextManager[None]:
        """A seat's questions are always worded for its phone: another language would restart them."""
        phones = (phone for phone, held in self._seated.items() if held == seat)
        return in_language(self._game.guests.language_of(next(phones, "")))

    def _viewer(self, seat: int | None, moment: Match | None = None) -> Viewer:
        return Viewer(self._table, self._game.collection.library, seat, moment=moment)

    def _is_at_result(self, seat: int | None) -> bool:
        """The seat's phone still shows the game that has ended, and not the next one's lobby."""
        left = seat is not None and self._left.get(seat) == self._game.latest
        is_ours = self._game.party.played(self._game.latest or 0)
        return self._game.shows_result and is_ours and not left

    def _asked_in(self, seat: int) -> Hashable:
        if self._table.unfinished:
            thoughts = self._table.thinker.answered
            return self._table.revision, self._game.is_up, self._game.referee.state, thoughts
        if self._is_at_result(seat):
            return self._table.revision, self._table.thinker.answered
        lobby = self._lobby
        needs = lobby.lacking, lobby.waiting, self._game.is_on_table
        return repr(lobby.choices), needs, lobby.collection.edition

    def _lobby_question(self, seat: int) -> Question:
        lobby = self._lobby
        lacking = lobby.lacking if self._game.is_on_table else _("Choose ONE PIECE at the table.")
        lacking = lacking or lobby.waiting
        options = [Option(_("START"), dimmed=True) if lacking else Option(_("START"), lobby.start)]
        if lobby.mode is not Mode.SCORE:
            title = deck_title(lobby.deck(seat), lobby.collection.library)
            options.append(
                Option(_("Choose a deck"), partial(deck_question, lobby, seat), title, lasts=True)
            )
        options.append(Option(_("Glossary"), glossary_question, lasts=True))
        score = series_line(lobby.last_of_series) if lobby.last_of_series else ""
        return Question(_(MODES[lobby.mode]), options, lacking or score)

    def _question(self, seat: int) -> Question:
        if self._table.unfinished:
            if self._game.is_up:
                return watched_question(self._game.referee, self._viewer(seat))
            return Question(_("The game is waiting. Go on with it at the table."))
        if self._is_at_result(seat):
            v = self._viewer(seat)
            return result_question(v, partial(self._left.__setitem__, seat, v.match.seq))
        return self._lobby_question(seat)

    def see(self, shown: ShownCard) -> None:
        match = self._table.unfinished
        if match and match.deciding in self._seated.values():
            assert match.deciding is not None
            with self._in_language_of(match.deciding):
                if self._choosers[match.deciding].see(shown):
                    self._requests += 1

    @property
    def _minutes_left(self) -> int | None:
        seconds = self._table.seconds_left if self._table.unfinished else None
        return None if seconds is None else math.ceil(seconds / 60)

    def state(self) -> Hashable:
        if not self._requests:
            return None
        collection, match = self._game.collection, self._table.shown
        return (
            self._requests,
            match and (match.seq, match.revision),
            self._game.is_up,
            self._game.shows_result,
            self._game.is_on_table,
            self._game.stage.live_round,
            self._game.referee.state,
            self._table.thinker.answered,
            self._lobby.waiting,
            self._minutes_left,
            collection.edition,
            collection.importing,
            collection.progress and collection.progress.step,
            collection.progress and round(collection.progress.share, 2),
        )

    def _may_undo(self, seat: int) -> bool:
        is_shown = self._game.is_up if self._table.unfinished else self._is_at_result(seat)
        return is_shown and self._viewer(seat).undoable is not None

    def _match(self, v: Viewer) -> dict[str, Any]:
        concern = self._game.referee.concern
        asked = concern.seat if concern else None
        return views.match(v, self._game.collection, self._minutes_left, asked)

    def _for_seat(self, seat: int) -> dict[str, Any]:
        collection, chooser = self._game.collection, self._choosers[seat]
        own: dict[str, Any] = {"seat": seat, "question": views.question(chooser, collection)}
        if self._table.unfinished or self._is_at_result(seat):
            v = self._viewer(seat, chooser.question.board)
            return own | {"match": self._match(v), "undo": self._may_undo(seat)}
        takes_decks = self._lobby.mode is not Mode.SCORE
        lobby = {"name": self._lobby.players[seat], "paste": takes_decks}
        return own | {"match": None, "lobby": lobby}

    def _party_round(self) -> dict[str, Any]:
        """A phone that only looks on follows the table there."""
        stage = self._game.stage
        pages = {game["name"]: game["page"] for game in stage.phone_pages()}
        return {"live_round": stage.live_round, "live_page": pages[stage.on_table]}

    def _page_in(self, code: str, by_phone: dict[str, dict[str, Any]]) -> Page:
        collection = self._game.collection
        shown = self._table.unfinished or self._is_at_result(None)
        with in_language(code):
            match = self._match(self._viewer(None)) if shown else None
            public = {**language_view(), "seat": None, "match": match, **self._party_round()}
            pictures = collection.imported_pictures
            return Page(views.words(), public, by_phone, views.card_data(collection), pictures)

    def page(self) -> Page | None:
        if not self._requests:
            return None
        by_phone, wanted = {}, self._game.guests.languages
        for phone, seat in self._seated.items():
            with self._in_language_of(seat):
                by_phone[phone] = self._for_seat(seat)
        pages = {code: self._page_in(code, by_phone) for code in set(wanted.values())}
        translated = {phone: pages[code] for phone, code in wanted.items()}
        return replace(self._page_in(tables_language(), by_phone), translated=translated)

    def _open(self, request: Request) -> None:
        if request.body.get("code"):
            code = field_of(request.body, "code", str)
            self._lobby.seats.claim(request.phone, code, self._people)
            if self._seated.get(request.phone) == 0:
                self._lobby.set_open_hand(False)
        self._pasting.discard(self._seated.get(request.phone, -1))  # the page says if it still is

    def _touch(self, chooser: Chooser, spot: Spot) -> bool:
        if spot not in chooser.touchable:
            raise BadInput(_("The request lacks a proper {key}.", key="spot"))
        return chooser.touch(spot)

    def _drag(self, seat: int, start: Spot, onto: Spot) -> bool:
        """A touch where it began, and another where it ended. If that leads nowhere, it says why."""
        chooser = self._choosers[seat]
        if start != chooser.held and start in chooser.touchable and chooser.touch(start):
            return True
        if spot := chooser.landing(start, onto):
            return chooser.touch(spot)
        if self._table.unfinished and (reason := why_not_dropped(self._viewer(seat), start, onto)):
            raise BadInput(reason)
        return False

    def _choose(self, chooser: Chooser, place: int) -> bool:
        if not 0 <= place < len(chooser.question.options):
            raise BadInput(_("The request lacks a proper {key}.", key="option"))
        return chooser.choose(place)

    def _download(self, request: Request) -> None:
        collection, sources = self._game.collection, self._game.sources
        if request.body.get("stop"):
            collection.stop_download()
        elif sources.english and not request.body.get("confirmed"):
            raise NeedsConfirming(sources.notice())
        else:
            collection.download(sources)

    def _answer(self, request: Request, seat: int) -> None:
        chooser, body, answered = self._choosers[seat], request.body, False
        if body.get("stamp") not in (
            chooser.stamp,
            self._before_renaming.get(chooser.stamp, chooser.stamp),
        ):
            raise Stale
        if request.action == "back":
            chooser.back()
        elif request.action == "search":
            chooser.search(field_of(body, "text", str))
        elif request.action == "undo":
            if self._may_undo(seat) and (question := undo_question(self._viewer(seat))):
                chooser.ask(question)
        elif request.action == "touch":
            answered = self._touch(chooser, _spot(body, "spot"))
        elif request.action == "drag":
            answered = self._drag(seat, _spot(body, "spot"), _spot(body, "onto"))
        else:
            answered = self._choose(chooser, field_of(body, "option", int))
        if answered and not self._table.saving:
            chooser.restart()

    def _rename(self, seat: int, name: str) -> None:
        """A name is sent as its field is left, often by a tap on an answer. That tap still counts."""
        chooser = self._choosers[seat]
        stamp, way = chooser.stamp, chooser.way
        self._lobby.rename(seat, name)
        self._before_renaming = {chooser.stamp: stamp} if chooser.way == way else {}

    def _prepare(self, request: Request, seat: int) -> None:
        """What a seat does in the lobby, besides answering its question."""
        action, body = request.action, request.body
        if action == "pasting":
            mark = self._pasting.add if field_of(body, "now", bool) else self._pasting.discard
            mark(seat)
        elif self._table.unfinished:
            raise Stale
        elif action == "name":
            self._rename(seat, field_of(body, "name", str))
        elif action == "deck" and self._lobby.mode is not Mode.SCORE:
            pasting = self._lobby.pasting(seat, field_of(body, "text", str))
            self._lobby.choose_deck(seat, request.off_the_loop(pasting))
            self._pasting.discard(seat)
        else:
            raise BadInput(_("The request lacks a proper {key}.", key="action"))

    def _note_readiness(self, seat: int) -> None:
        if self._table.unfinished:
            self._pasting.clear()
        if seat in self._pasting or _("Choose a deck") in self._choosers[seat].way:
            self._lobby.choosing.add(seat)
        else:
            self._lobby.choosing.discard(seat)

    def carry_out(self, request: Request) -> None:
        self._requests += 1
        action, seat = request.action, self._seated.get(request.phone)
        if request.upload:
            self._game.collection.import_upload(request.upload)
        elif action == "download":
            self._download(request)
        elif action == "open":
            self._open(request)
        elif action == "language":
            self._game.guests.set_language(request.phone, field_of(request.body, "language", str))
        elif seat is None:
            raise BadInput(_("This phone has no seat. Scan your code at the table."))
        elif action in ("choose", "touch", "drag", "back", "search", "undo"):
            self._answer(request, seat)
        else:
            self._prepare(request, seat)
        if seat is not None:
            with self._in_language_of(seat):
                self._note_readiness(seat)
