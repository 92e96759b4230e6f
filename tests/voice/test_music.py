"""What comes out of the real mixer, which SDL's disk driver writes to a file."""

from contextlib import contextmanager

import numpy as np
import pygame
import pytest

from engine.deck.cards import DECK
from pi_table.flipping.moves import Begin, Draw
from pi_table.inputs import Key
from pi_table.voice import effects
from tests.rig import running

RATE = 44100
NOTE = RATE // 10


class Ear:
    def __init__(self, rig, file):
        self.rig, self.file = rig, file

    @property
    def now(self):
        return self.file.stat().st_size // 4

    def since(self, start):
        return np.fromfile(self.file, "<i2", offset=start * 4)[::2] / 32768

    def listen(self, seconds):
        """The kiosk's loop turns meanwhile, but its clock stands still."""
        start = self.now
        while self.now < start + seconds * RATE:
            self.rig.loop.step()
        return self.since(start)

    def hears(self, name, gain=None):
        """Wait until this file alone is playing, at this gain, or at any."""

        def is_heard():
            found = gain_of(name, self.listen(0.15)[-NOTE:])
            return found and (gain is None or found == pytest.approx(gain, abs=0.02))

        self.rig.until(is_heard, 20)

    def hears_silence(self):
        self.rig.until(lambda: not self.listen(0.3).any(), 20)


def recording(name):
    return pygame.sndarray.array(pygame.mixer.Sound(effects.RECORDED / name))[:, 0] / 32768


def place_of(part, whole):
    size = 1 << (len(whole) + len(part)).bit_length()
    match = np.fft.irfft(np.fft.rfft(whole, size) * np.fft.rfft(part, size).conj())
    power = np.cumsum(np.pad(whole, (1, len(part))) ** 2)
    return np.argmax(
        match[: len(whole)] / (power[len(part) :][: len(whole)] - power[: len(whole)] + 1e-3) ** 0.5
    )


def gain_of(name, heard):
    """None unless all that is heard is a stretch of this file."""
    whole = recording(name)
    same = np.resize(whole[place_of(heard, whole) :], len(heard))
    gain = heard @ same / (same @ same + 1e-9)
    return gain if (heard - gain * same).std() < 0.05 * heard.std() else None


@pytest.fixture
def playing(tmp_path, monkeypatch):
    @contextmanager
    def playing(cards_left, last_cards="CJ KC BJ", speech=None):
        monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
        monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
        with running(deck=" ".join([*DECK[:51], last_cards])) as rig:
            rig.game.work = lambda: False
            rig.table.apply(Begin(players=["A", "B", "C"]))
            for _flip in range(len(DECK) - cards_left):
                rig.table.apply(Draw())
            rig.step()
            rig.wait(9)
            speaker = rig.app.speaker
            speaker.volume = 1
            monkeypatch.setattr(speaker._synthesiser, "speak", lambda *_phrase: speech)
            speaker.start()
            rig.until(lambda: speaker.is_open)
            yield rig, Ear(rig, tmp_path / "heard.raw")

    return playing


def test_the_music_follows_the_odds_and_stops_at_the_result(playing):
    with playing(25) as (rig, ear):
        for stage, cards_left in enumerate((25, 24, 10, 4)):
            while rig.shown.cards_left > cards_left:
                rig.table.apply(Draw())
                rig.step()
            ear.hears(f"music-{stage}.ogg")
        start = ear.now
        while rig.shown.takes_flips:
            rig.press(then=4)
            rig.wait(4)
        ear.hears_silence()
        assert rig.screen == "Result"
        assert 0.7 < abs(ear.since(start)).max() < 0.99


def test_the_music_obeys_the_volume_and_mute_and_ducks_under_speech(playing):
    silent_speech = effects.effect("finale")[:44].ljust(len(effects.effect("finale")), b"\0")
    with playing(3, speech=silent_speech) as (rig, ear):
        ear.hears("music-3.ogg", 0.9)
        rig.app.speaker.announce(None, ["Anything."])
        ear.hears("music-3.ogg", 0.27)
        rig.app.speaker.announce(None)
        rig.app.speaker.volume = 0.5
        ear.hears("music-3.ogg", 0.32)
        rig.press(Key.MUTE)
        rig.press(then=0)
        assert rig.game.peel
        ear.hears_silence()


def test_there_is_no_music_away_from_the_round(playing):
    with playing(3) as (rig, ear):
        for leave, come_back in (
            (lambda: rig.press(Key.MENU), lambda: rig.press(Key.MENU)),
            (lambda: rig.wait(200), rig.app.lineup.wake),
            (rig.app.lineup.go_home, rig.game.enter),
        ):
            ear.hears("music-3.ogg")
            leave()
            ear.hears_silence()
            come_back()


def test_the_operator_switches_the_music_off_and_the_drum_roll_stays(playing):
    with playing(3) as (rig, ear):
        ear.hears("music-3.ogg")
        rig.press(Key.MENU)
        rig.choose("Music", "Back to the game")
        ear.hears_silence()
        assert (rig.screen, rig.app.speaker.tension) == ("Play", None)
        rig.press(then=0)
        ear.hears("roll-3.ogg")


def test_the_music_goes_on_when_the_device_is_reopened(playing):
    with playing(3) as (rig, ear):
        ear.hears("music-3.ogg", 0.9)
        ear.file.unlink()
        pygame.event.post(pygame.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0))
        rig.until(ear.file.exists)  # the driver begins its file again
        ear.hears("music-3.ogg", 0.9)


def test_nothing_heard_before_the_reveal_depends_on_the_card(playing):
    """To the sample, the peel is the roll over the ducked music. Then the card cuts the roll off."""
    gains = set()
    for last_cards, effect in (("CJ KC BJ", "finale"), ("BJ CJ KC", "blow"), ("KC BJ CJ", None)):
        with playing(3, last_cards) as (rig, ear):
            ear.hears("music-3.ogg")
            start = ear.now
            rig.press(then=0)
            ear.listen(1)
            heard, roll, loop = ear.since(start), recording("roll-3.ogg"), recording("music-3.ogg")
            began = place_of(roll[: 3 * NOTE], heard)
            rolled, drums = heard[began + NOTE :][: 5 * NOTE], roll[NOTE : 6 * NOTE]
            under = rolled - drums * (rolled @ drums) / (drums @ drums)
            parts = np.stack([drums, np.roll(loop, -place_of(under, loop))[: len(rolled)]], axis=1)
            gain = np.linalg.lstsq(parts, rolled, rcond=None)[0]
            assert abs(rolled - parts @ gain).max() < 3 / 32768
            gains.add(tuple(gain.round(3)))

            start = ear.now
            rig.wait(3)
            ear.listen(0.9)
            after = ear.since(start)
            assert (
                abs(
                    np.corrcoef(
                        after[-NOTE:], np.roll(roll, -place_of(after[-NOTE:], roll))[:NOTE]
                    )[0, 1]
                )
                < 0.8
            )
            if effect:
                sound = recording(f"{effect}.wav")[: 4 * NOTE]
                assert (
                    np.corrcoef(after[place_of(sound, after) :][: len(sound)], sound)[0, 1] > 0.95
                )
    assert len(gains) == 1
