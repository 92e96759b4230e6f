"""Whole evenings at random, over every game of flips and each of its modes, with duels between."""

import shutil
from random import Random

from engine.deck.cards import DECK
from pi_table import games
from pi_table.flipping.game import FlipGame
from pi_table.flipping.moves import Change
from pi_table.flipping.words import card_code
from pi_table.games.onepiece.lesson import lesson_decks
from pi_table.games.onepiece.table.match import Mode, Setup
from pi_table.games.onepiece.table.moves import Begin
from pi_table.inputs import Key, Press
from pi_table.phone.messages import Request
from tests.rig import running

FLIP_GAMES = [game.name for game in games.all_games() if isinstance(game, FlipGame)]
PHONES = [f"phone {number}" for number in range(5)]


class Evening:
    def __init__(self, rig, seed, folder):
        self.rig, self.luck, self.folder = rig, Random(seed), folder
        self.names = self.cuts = 0
        self.earlier_names, self.our_names, self.happened = set(), set(), set()
        self.watch()

    def watch(self):
        for name in FLIP_GAMES:
            game = self.rig.app.lineup.open(name)
            game.table.luck, game.work = Random(self.luck.random()), lambda: False
            game.table.listen(self.changed)

    def changed(self, shown, change):
        self.happened |= {change, (shown.GAME, shown.status)}
        if change is Change.FLIPPED:
            assert shown.players[shown.flips[-1].seat] in self.rig.party.players
            assert getattr(shown, "picked", None) in (None, *self.rig.party.players)

    @property
    def name(self):
        on_table = self.rig.app.lineup.on_table
        return on_table if on_table in FLIP_GAMES else FLIP_GAMES[0]

    @property
    def game(self):
        return self.rig.app.lineup.open(self.name)

    def new_name(self):
        self.names += 1
        self.our_names.add(name := f"N{self.names}x")
        return name

    def page(self, name=None):
        return self.rig.app.router.board().pages[name or self.name]

    def ask(self, phone, action, game=None, **body):
        """Sometimes twice, as a double tap would."""
        request = Request(phone, action, {"confirmed": True, **body}, print, game or self.name)
        status, _said = self.rig.app.router.carry_out(request)
        if status == 200 and self.luck.random() < 0.3 and "revision" in body:
            if self.luck.random() < 0.5:
                self.rig.step()
            assert self.rig.app.router.carry_out(request)[0] != 200, action

    def press(self):
        for _tap in range(self.luck.choice((1, 1, 2))):
            self.rig.app.inputs.put(Press(Key.CONFIRM, self.rig.now))

    def wander(self):
        """Through whatever the kiosk's small buttons lead to."""
        for key in self.luck.choices((Key.CONFIRM, Key.PREVIOUS, Key.NEXT, Key.BACK), k=6):
            self.rig.now += 1
            self.rig.give(Press(key, self.rig.now))

    def idle(self):
        self.rig.now += 130

    def set_stake(self):
        stake = self.luck.choice(("", self.new_name(), "Wins the prize"))
        self.ask("host", "stake", stake=stake, **self.luck.choice([{}, {"reward": True}]))

    def switch_language(self):
        self.ask(self.luck.choice(PHONES), "language", language=self.luck.choice(("en", "ko")))

    def play_by_phone(self):
        seen = self.page().public["round"]
        if not (seen and seen["open"]):
            return self.start()
        now = {"round": seen["round"], "revision": seen["revision"]}
        phone = self.rig.app.guests.phone_of(seen["turn"])
        if seen["real_deck"]:
            card = self.luck.choice(
                [*(card for card in DECK if card not in seen["flipped"]), *["CJ"] * 6]
            )
            return self.ask("host", "enter", card=card, **now)
        if phone and seen["calls"] and not seen["called"]:
            return self.ask(phone, "call", call=self.luck.choice(seen["calls"])["call"], **now)
        return self.ask(phone or "host", "draw" if phone else "flip", **now)

    def start(self):
        name = self.luck.choice(FLIP_GAMES)
        seen, host = self.page(name).public["round"], self.page(name).for_host
        settings = self.luck.choice(host["modes"])["settings"]
        self.ask("host", "settings", name, real_deck=self.luck.random() < 0.3, **settings)
        self.rig.app.lineup.open(FLIP_GAMES[0]).house_rules.set({"cards": 8})
        self.ask("host", "start", name, round=seen and seen["round"])

    def join(self):
        extra = self.luck.choice([{}, {"new": True}, {"seat": self.anybody()}])
        self.ask(self.luck.choice(PHONES), "join", name=self.new_name(), **extra)

    def anybody(self):
        return self.luck.choice(self.rig.party.players)

    def leave(self):
        self.ask(self.luck.choice(PHONES), "leave")

    def remove(self):
        self.ask("host", "remove", name=self.anybody())
        if self.luck.random() < 0.4:
            self.rig.step()
            self.ask("host", "take_back")

    def rename(self):
        self.ask("host", "rename", name=self.anybody(), to=self.new_name())

    def correct(self):
        if listed := self.page().for_host["correctable"]:
            how, place = (
                self.luck.choice(("change", "insert", "remove")),
                self.luck.randrange(len(listed["flips"])),
            )
            now = {"round": listed["round"], "revision": listed["revision"]}
            self.ask(
                "host",
                "correct",
                flip=place,
                how=how,
                card=self.luck.choice(("KC", "JD", "2S", "CJ")),
                **now,
            )

    def duel(self):
        """The big button plays on, until the host starts another game or a new group comes."""
        game = self.rig.app.lineup.open("onepiece")
        self.ask("host", "open", "onepiece")
        game.table.luck = Random(self.luck.random())
        game.table.apply(
            Begin(Setup(Mode.BOT, (self.new_name(), "Bot"), open_hand=True), lesson_decks())
        )

    def new_group(self):
        self.rig.party.new_group()
        self.rig.party.set_count(self.luck.randint(2, 6))
        self.earlier_names |= self.our_names
        self.our_names = set()

    def pull_the_plug(self):
        self.cuts += 1
        before = (
            {name: self.rig.app.lineup.open(name).table.shown for name in FLIP_GAMES},
            self.rig.party.seats,
        )
        copy = self.folder / f"cut {self.cuts}"
        shutil.copytree(self.rig.app.opening.data_dir, copy, ignore=shutil.ignore_patterns("*-shm"))
        self.rig.reboot(data=copy)
        self.watch()
        assert before == (
            {name: self.rig.app.lineup.open(name).table.shown for name in FLIP_GAMES},
            self.rig.party.seats,
        )

    def check(self):
        rig, told = self.rig, [*self.rig.words, repr(self.page("onepiece"))]
        for name in FLIP_GAMES:
            table, page = rig.app.lineup.open(name).table, self.page(name)
            shown, seen = table.shown, page.public["round"]
            told += [
                repr(page),
                *(repr(r.players) for r in table.recent(3) if r.group == rig.party.group),
            ]
            assert table.recent(1) == ([shown] if shown else [])
            if shown and shown.is_open:
                assert (seen["revision"], seen["players"]) == (shown.revision, shown.players)
                assert [flip["card"] for flip in seen["flips"]] == [
                    card_code(flip.card) for flip in shown.flips
                ]
                assert set(shown.present) <= set(rig.party.players)
                assert not shown.takes_flips or seen["turn"] in shown.present
        if rig.screen == "Play" and not rig.navigator.top.animating:
            assert rig.navigator.top.shown == self.game.table.shown
        assert all(name.isascii() for name in rig.party.players)  # the table's language is English
        seated = list(rig.app.guests.by_phone.values())
        assert len(set(seated)) == len(seated)
        assert len({guest.animal for guest in rig.party.seats.values()}) == len(rig.party.players)
        assert [name for name in self.earlier_names if name in " ".join(told)] == []

    def go_on(self, steps):
        weights = {
            self.press: 20,
            self.play_by_phone: 40,
            self.wander: 4,
            self.idle: 1,
            self.set_stake: 2,
            self.switch_language: 2,
            self.start: 2,
            self.join: 8,
            self.leave: 3,
            self.remove: 3,
            self.rename: 3,
            self.correct: 5,
            self.duel: 1,
            self.new_group: 1,
            self.pull_the_plug: 1,
        }
        for deed in self.luck.choices(list(weights), list(weights.values()), k=steps):
            deed()
            self.rig.step()
            self.rig.now += 3
            self.rig.step()
            self.check()

    def finish(self):
        """No round is stuck: the big button alone ends each that is virtual."""
        for name in FLIP_GAMES:
            game = self.rig.app.lineup.open(name)
            if game.playing and not game.table.shown.real_deck:
                self.rig.party.real_cards = False
                game.enter()
                for _press in range(600):
                    if game.playing:
                        self.rig.press(then=3)
                assert not game.playing


def play_an_evening(seed, folder, steps):
    with running(folder / "data", size=(320, 180)) as rig:
        evening = Evening(rig, seed, folder)
        evening.go_on(steps)
        evening.finish()
    return evening.happened


def test_kiosk_phones_and_history_agree_all_evening(tmp_path):
    happened = set().union(*(play_an_evening(seed, tmp_path / str(seed), 300) for seed in range(3)))
    changes = {Change.LEFT, Change.RENAMED, Change.CORRECTED, Change.SHUFFLED, Change.CALLED}
    assert changes | {(name, "finished") for name in FLIP_GAMES} <= happened
