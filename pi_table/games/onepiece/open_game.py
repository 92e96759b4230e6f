"""The ONE PIECE Card Game, as the kiosk's loop sees it."""

from dataclasses import replace

from engine.onepiece.moves import Event
from engine.onepiece.state import Game
from pi_table.games.onepiece import speech as phrases
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library
from pi_table.games.onepiece.phone.seats import OnePiecePhones
from pi_table.games.onepiece.screens.asking import SeesCards
from pi_table.games.onepiece.screens.home import OnePieceHome
from pi_table.games.onepiece.screens.play import Duel
from pi_table.games.onepiece.screens.result import Verdict
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.match import BOT_SEAT, GAME, Match, Mode
from pi_table.games.onepiece.table.moves import Close
from pi_table.games.onepiece.vision.mat.players import (
    LeaderLost,
    Player,
    Players,
    Portraits,
    WatchMats,
)
from pi_table.games.onepiece.watching.agenda import Concern
from pi_table.games.onepiece.watching.board import Board, Stirred
from pi_table.games.onepiece.watching.differences import life_on_mat
from pi_table.games.onepiece.watching.questions import LastBlow
from pi_table.games.onepiece.words.terms import name_of
from pi_table.hardware.camera_protocol import CameraTask, FindCards, Link, ShownCard
from pi_table.kiosk.services import Services
from pi_table.kiosk.table import revision_of
from pi_table.locale import _
from pi_table.storage.journal import Status

BOT_PAUSE, BOT_PAUSE_AFTER_NOTHING = 1.5, 0.5
BOT_STARTS_THINKING = 0.2  # into its pause, once the frames that show the last move are drawn
BOT_PAUSE_FOR_REAL_CARDS = 3.0  # the screen has just said what to do with them
BOT_PAUSE_FOR_THE_MAT = 10.0  # at most, while the camera sees that it has not been done
_DEMO_ANSWERS_AFTER = 2.5
FINDER = "pi_table.games.onepiece.vision.finder:CardFinder"


def _players(match: Match, library: Library) -> Players:
    sides, setup = match.view(None).sides, match.setup
    cards = {**match.cards, **library.printed}
    first, second = (
        Player.of(cards, sides[seat].leader.card.number, setup.decklists[seat])
        if seat in setup.mode.real_seats
        else None
        for seat in (0, 1)
    )
    return first, second


def _with_life_left(players: Players, match: Match) -> Players:
    """A camera that starts in the middle of a game measures the Life piles against it."""
    game = match.position
    if not isinstance(game, Game) or not game.turn:
        return players
    first, second = (
        player and player._replace(life=life_on_mat(game, seat))
        for seat, player in enumerate(players)
    )
    return first, second


class OpenOnePiece(OnePieceSession):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.phones = OnePiecePhones(self)
        self._time_was_up = self.table.seconds_left == 0
        self._concern: Concern | None = None
        self._concerned_at = 0.0
        self._watched: WatchMats | None = None
        self.table.listen(self._changed)

    @property
    def is_up(self) -> bool:
        return isinstance(self.navigator.base, Duel)

    @property
    def shows_result(self) -> bool:
        match = self.table.shown
        return bool(match and match.outcome) and isinstance(self.navigator.base, Duel | Verdict)

    def _changed(self, match: Match, events: list[Event]) -> None:
        self.changed_at = self.navigator.clock()
        self.stage.played()
        sound, said = phrases.announcement(match, events)
        if match.setup.mode.real_seats and match.is_open:
            said += phrases.for_real_cards(match, events, self._name)
        if sound or said:
            self.speaker.announce(sound, said)
        if match.revision == 0:
            self.speaker.prepare(self.likely_phrases())
        if match.is_open and (match.revision == 0 or not self.is_up):
            self.show(fresh=True)

    def enter(self) -> None:
        self.collection.refresh()
        self.stage.put_on(GAME)
        self.navigator.start_at(OnePieceHome(self))

    def show(self, *, fresh: bool) -> None:
        match = self.table.shown
        self.stage.put_on(GAME)
        if match and match.is_open:
            self.table.take_up()
            self.navigator.start_at(Duel(self))
        elif match and match.outcome and (fresh or self.verdict_seen.get() != match.seq):
            self.navigator.start_at(Verdict(self, match))
        elif fresh:
            self.enter()
        else:
            self.stage.go_home()

    def demonstrate(self) -> None:
        self.lobby.set_mode(Mode.REAL)
        for seat, name in enumerate(PRACTICE_DECKS):
            self.lobby.choose_deck(seat, self.collection.shelf.read(name))
        self.lobby.start()

    def set_aside(self) -> None:
        self.verdict_seen.set(self.latest)
        if self.playing:
            self.table.apply(Close(Status.SET_ASIDE))

    @property
    def _watching(self) -> SeesCards | None:
        both = self.navigator.top, self.navigator.base
        return next((s for s in both if isinstance(s, SeesCards) and s.sees_cards), None)

    @property
    def uses_camera(self) -> bool:
        return self._watching is not None

    def camera_task(self, common: CameraTask) -> CameraTask:
        if not self._watching or common.aiming:
            return common
        match = self.table.shown if self.is_up else None
        lists = (
            [match.setup.decklists[seat] for seat in match.setup.mode.real_seats] if match else []
        )
        lists = lists if all(lists) else []
        among = tuple(sorted({number for numbers in lists for number in numbers}))
        if not match:
            return replace(common, showing=FindCards(among, self.collection.edition, finder=FINDER))
        if self._watched is None or self._watched.match != match.seq:
            players = _players(match, self.collection.library)
            self._watched = WatchMats(
                match=match.seq, players=players, finder=FINDER, in_detail=True
            )
        players = _with_life_left(self._watched.players, match)
        watched = replace(
            self._watched, among=among, references=self.collection.edition, players=players
        )
        return replace(common, showing=watched)

    def take(self, given: object) -> None:
        screen = self._watching
        if isinstance(given, Board) and self.is_up:
            self.navigator.touch()
            self.naming.learn_leaders(given)
            self.referee.see(given)
        elif isinstance(given, Portraits):
            self.naming.portraits = given.jpegs
        elif isinstance(given, LeaderLost) and self.is_up:
            self.navigator.toast(_("The camera cannot see a Leader. Put it back in view."))
        elif isinstance(given, Stirred):
            self.referee.stir()
        elif isinstance(given, ShownCard) and screen and not self.naming.is_echo(given):
            self.navigator.touch()
            screen.see(given)

    def work(self) -> bool:
        return self.is_up and self.referee.work()

    def _referee(self) -> None:
        """It does not speak up over somebody who is choosing a move."""
        top = self.navigator.top
        if isinstance(top, Duel) and not top.is_reading:
            self.referee.wait()
        concern, self._concern = self._concern, self.referee.concern
        if self._concern and self._concern != concern and self.table.shown:
            said = phrases.of_concern(self.table.shown, self._concern, self._name)
            self.speaker.announce("ask", said)
        if self._concern != concern:
            self._concerned_at = self.navigator.clock()
        is_asked = self.camera.is_demo and isinstance(self._concern, LastBlow)
        if is_asked and self.navigator.clock() - self._concerned_at > _DEMO_ANSWERS_AFTER:
            self.referee.answer()

    def _name(self, number: str) -> str:
        library = self.collection.library
        return name_of(library.printed[number], library) if number in library else number

    def _let_bot_move(self, match: Match) -> None:
        top = self.navigator.top
        did_something = match.log and match.log[-1].revision == match.revision
        pause = self.bot.pause(BOT_PAUSE if did_something else BOT_PAUSE_AFTER_NOTHING)
        if any(event.seat in match.setup.mode.real_seats for event in match.news) and did_something:
            pause = self.bot.pause(BOT_PAUSE_FOR_REAL_CARDS)
        if self.referee.owed:
            pause = BOT_PAUSE_FOR_THE_MAT
        at_kiosk = match.kiosk_seat is not None
        watched = not at_kiosk or (isinstance(top, Duel) and not top.is_reading)
        waited = min(self.navigator.clock() - self.changed_at, self.navigator.base.age)
        is_ready = waited >= BOT_STARTS_THINKING and self.bot.is_ready(match)
        if is_ready and watched and waited >= pause:
            self.table.submit(self.bot.move(match), answering=revision_of(match))

    def tend(self) -> None:
        self.collection.tend()
        self.table.thinker.tend()
        match = self.table.unfinished
        if self.camera.link is Link.MISSING or not self.is_up:
            self.referee.lose_sight()
        if not match or not self.is_up:
            return
        self._referee()
        if match.deciding == BOT_SEAT and BOT_SEAT not in match.setup.mode.people:
            self._let_bot_move(match)
        was_up, self._time_was_up = self._time_was_up, self.table.seconds_left == 0
        if self._time_was_up and not was_up:
            self.speaker.announce("ask", [_("Time is up.")])
            self.navigator.toast(
                _("Time is up. Play it out, or choose the judge's decision under More.")
            )

    def likely_phrases(self) -> list[str]:
        match = self.table.unfinished
        return phrases.likely_phrases(match) if match else []

    def forget(self) -> None:
        self.table.forget_finished()

    def close(self) -> None:
        self.art.close()
        self.table.thinker.close()
        self.collection.close()
