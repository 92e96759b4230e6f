"""Plays ONE PIECE at a rig's four buttons, and counts the presses."""

from random import Random

from engine.onepiece.bot.player import decide
from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Move
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS
from pi_table.games.onepiece.cards.shelf import Listed
from pi_table.games.onepiece.screens.play import SPOTLIGHT
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.words.status import MODES
from pi_table.hardware.camera_protocol import ShownCard
from pi_table.inputs import Key, Press
from pi_table.locale import _


class Buttons:
    def __init__(self, rig, seed=1):
        self.rig, self.presses = rig, 0
        self.game.table.luck = Random(seed)

    @property
    def game(self):
        return self.rig.app.lineup.open("onepiece")

    @property
    def match(self):
        return self.game.table.shown

    @property
    def chooser(self):
        return self.rig.navigator.top.chooser

    @property
    def labels(self):
        return [option.label for option in self.chooser.question.options]

    def unseen(self):
        """Draw no more frames, which take most of a whole game's time. `rig.words` still works."""
        self.rig.frames.draw = lambda _now: None
        return self

    def pause(self, seconds=0.4):
        if self.rig.real_time:
            self.rig.wait(seconds)
        else:
            self.rig.now += seconds
            self.rig.step()

    def think(self):
        """Wait for the search, which runs in real time."""
        self.rig.until(lambda: not self.game.table.thinker.is_busy)
        self.rig.step()

    def press(self, key=Key.CONFIRM):
        self.presses += 1
        self.rig.give(Press(key, self.rig.navigator.clock()))
        if key is Key.CONFIRM:
            self.pause()

    def take(self, place):
        """Go to an option by the shorter way round, and confirm it."""
        options = self.chooser.question.options
        stops = [
            at for at, option in enumerate(options) if not option.dimmed or at == self.chooser.focus
        ]
        count = len(stops)
        forward = (stops.index(place) - stops.index(self.chooser.focus)) % count
        for _step in range(min(forward, count - forward)):
            self.press(Key.NEXT if forward <= count - forward else Key.PREVIOUS)
        self.press()

    def choose(self, *labels):
        for label in labels:
            found = [place for place, own in enumerate(self.labels) if own.endswith(label)]
            assert found, f"no {label!r} among {self.labels}"
            self.take(found[0])

    def make(self, move):
        revision = self.match.revision
        while self.match.revision == revision:
            options = self.chooser.question.options
            found = [place for place, option in enumerate(options) if option.leads_to(move)]
            assert found, f"{move} is not offered: {self.labels}"
            self.take(found[0])

    def end_turn(self):
        """Whatever is left to do."""
        self.make(Move(self.match.deciding, MoveKind.END))

    def set_up(self, mode):
        self.rig.choose(_("ONE PIECE"), _(MODES[mode]))

    def start(self, mode):
        self.set_up(mode)
        self.rig.choose(_("START"))

    def start_real(self, *, lists=True, decks=PRACTICE_DECKS, turn=1):
        """Real cards, with the first seat going first, up to the Main Phase of a turn."""
        self.set_up(Mode.REAL)
        for seat, name in enumerate(decks):
            listed = self.game.collection.shelf.read(name)
            self.game.lobby.choose_deck(seat, listed if lists else Listed("", listed.leader, {}))
        self.rig.choose(_("START"))
        self.choose(_("Rock-paper-scissors"), "", _("Go first"), _("Keep it"), _("Keep it"))
        for _turn in range(turn - 1):
            self.choose(_("End the turn"))

    def show(self, number, *guesses, jpeg=b"a picture"):
        """As the camera would report a card."""
        self.rig.give(ShownCard(number, guesses, jpeg))
        self.pause()

    def side(self, seat):
        return self.match.view(None).sides[seat]

    def step(self):
        """One decision as the bot would make it, or the wait for the bot's own."""
        match = self.match
        if self.rig.screen == "LessonPage":
            self.pause(1)
            self.press()
        elif not match.is_open or match.deciding != match.kiosk_seat:
            self.pause(2)
            self.pause()
            if self.game.table.thinker.is_busy:
                self.think()
        elif match.asks == "toss":
            self.press()
        else:
            self.make(decide(match.view(match.deciding)))
            if match.setup.mode is Mode.LESSON:
                self.pause(SPOTLIGHT)  # a page waits for it

    def play_until(self, condition):
        for _step in range(2000):
            if condition():
                return
            self.step()
        raise AssertionError(f"stuck on {self.rig.screen}: {self.rig.words}")

    def play_out(self):
        self.play_until(lambda: self.rig.screen == "Verdict")
