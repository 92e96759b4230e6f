"""The real camera process and reader, with picamera2 faked."""

import csv
import json
import os
import re
import shutil
import signal
import zipfile

import cv2
import numpy as np
import pytest

from engine.roulette.rules import new_round, replay
from models.scenes.faces import Face
from pi_table.hardware import camera as camera_link
from pi_table.hardware.camera_protocol import Link
from pi_table.inputs import Key
from pi_table.vision.decks import Decks
from pi_table.vision.detection import Cue
from pi_table.vision.reader import Reader
from pi_table.vision.tracker import Tracker
from tests.rig import running
from tests.scenery import deck, photo
from tests.vision.flipping import piling
from tests.vision.odd_decks import blank, lettered


def kiosk(data, camera="picamera"):
    return running(data, deck="", players=["A", "B", "C"], camera=camera, real_time=True)


def enter(rig, *labels):
    rig.wait(1.1)
    rig.press()
    rig.choose(*labels)


def test_an_unplugged_camera_never_stops_the_round_and_comes_back(world, data):
    with kiosk(data) as rig:
        world.flip("5H")
        rig.until(lambda: rig.cards == "5H" and "LensPosition" in world.calls)
        assert "'AeFlickerPeriod': 8333" in world.calls
        world.set("unplugged")
        rig.until(lambda: rig.shows("No camera"))
        world.flip("9C")
        enter(rig, "9", "♣9")
        world.set("ok")
        rig.until(lambda: rig.shows("Ready"))
        rig.wait(1)
        world.flip("KD")
        rig.until(lambda: len(rig.shown.flips) > 2)
        assert (rig.cards, rig.screen, "close" in world.calls) == ("5H 9C KD", "Play", True)


@pytest.mark.parametrize("failure", ["frozen", "killed"])
def test_a_hung_or_dead_process_is_replaced_and_counts_no_card_twice(
    world, data, failure, monkeypatch
):
    monkeypatch.setattr(camera_link, "_RETRY", 0.1)
    with kiosk(data) as rig:
        world.flip("5H")
        rig.until(lambda: rig.cards == "5H")
        first = rig.app.camera.pid
        world.set("frozen") if failure == "frozen" else os.kill(first, signal.SIGKILL)
        rig.until(lambda: rig.app.camera.link is Link.MISSING)
        world.set("ok")
        rig.until(lambda: rig.app.camera.link is Link.LIVE and rig.app.camera.pid != first)
        rig.wait(1)
        world.flip("8S")
        rig.until(lambda: len(rig.shown.flips) > 1)
        assert rig.cards == "5H 8S"


def test_a_process_that_keeps_failing_says_why_shows_at_home_and_is_tried_less_often(
    world, data, monkeypatch, caplog
):
    def pauses():
        return re.findall(r"restarted in (\S+) s", caplog.text)

    monkeypatch.setattr(camera_link, "_RETRY", 0.1)
    monkeypatch.setattr(camera_link, "_LONGEST_RETRY", 0.3)
    world.set("buggy")
    with running(data, camera="auto", service=True, real_time=True) as rig:
        rig.navigator.top.close()  # the guide
        rig.until(lambda: len(pauses()) == 3)
        assert rig.shows("The camera does not work")
        monkeypatch.setattr(camera_link, "_HEALTHY_LIFE", 0)
        rig.until(lambda: len(pauses()) == 4)
        world.set("ok")
        rig.until(lambda: not rig.shows("The camera does not work"))
    assert pauses() == ["0.1", "0.2", "0.3", "0.1"]
    assert "ZeroDivisionError" in caplog.text and "Fatal Python error" not in caplog.text


def test_a_busy_camera_with_a_fixed_lens_is_used_once_it_is_free(world, data):
    world.set("busy")
    with kiosk(data) as rig:
        rig.until(lambda: rig.app.camera.link is Link.MISSING)
        world.set("fixed-lens")
        world.flip("JS")
        rig.until(lambda: rig.cards == "JS")
        assert "AfMode" not in world.calls


def test_a_blurred_card_makes_the_lens_focus_again(world, data):
    world.tell(height=0.35)
    world.flip("5H")
    with kiosk(data) as rig:
        rig.until(lambda: rig.cards == "5H" and "LensPosition" in world.calls)
        world.tell(height=0.18)  # somebody leans on the arm
        rig.until(lambda: world.calls.count("focused") == 2)
        rig.until(lambda: rig.app.camera.cue is Cue.READY)
        world.flip("9C")
        rig.until(lambda: len(rig.shown.flips) > 1)
        assert (rig.cards, rig.screen) == ("5H 9C", "Play")


def test_a_failed_camera_shows_on_the_home_screen_until_it_works(world, data):
    world.set("busy")
    with running(data, camera="auto", service=True, real_time=True) as rig:
        rig.navigator.top.close()  # the guide
        rig.until(lambda: rig.shows("The camera does not work"))
        assert "Device or resource busy" in rig.app.health.report()
        world.set("ok")
        rig.until(lambda: not rig.shows("The camera does not work") and not rig.app.camera.pid)


def test_no_camera_is_a_fault_only_for_real_cards(world, data):
    world.set("unplugged")
    with running(data, camera="auto", real_time=True) as rig:
        assert not rig.app.camera.pid
        rig.choose("Deck")
        rig.until(lambda: rig.shows("The camera does not work"))
        rig.choose("Deck")
        assert (rig.shows("The camera"), rig.app.camera.pid) == (False, None)


def test_nothing_outside_the_zone_is_read_or_shown(world, data):
    with kiosk(data) as rig:
        rig.press(Key.MENU)
        rig.choose("Camera", "Flip zone")
        for _ in range(10):
            rig.press(Key.NEXT)
        rig.press(Key.MENU)
        rig.wait(1)
        world.show(("5H", 0.25, 0.5, 0), ("6S", 0.75, 0.5, 10))
        rig.until(lambda: rig.cards)
        rig.wait(1)
        preview = cv2.imdecode(np.frombuffer(rig.app.camera.preview, np.uint8), cv2.IMREAD_COLOR)
        assert (rig.cards, rig.screen, preview.shape[:2]) == ("6S", "Play", (480, 427))


def test_the_checks_try_an_idle_camera_before_judging_it(world, data):
    with running(data, camera="auto", real_time=True) as rig:
        (idle,) = (check for check in rig.app.health.checks() if check.check == "camera")
        assert idle.ok and "Idle until" in str(idle) and not rig.app.camera.pid
        rig.press(Key.MENU)
        rig.choose("Checks")
        rig.until(lambda: rig.shows("It sends pictures."))


def spare(word, colour):
    image = deck()["2H"].image.copy()
    image[30:-30, 8:-8, :3] = 250
    cv2.putText(image, word, (50, 330), cv2.FONT_HERSHEY_TRIPLEX, 5.5, (*colour, 255), 18)
    cv2.circle(image, (200 + len(word) * 50, 560), 150, (*colour, 255), 30)
    return Face("spare", image)


def test_two_spare_cards_can_be_taught_as_jokers(world, data, cli, tmp_path):
    spares = {"BJ": spare("RULE", (160, 60, 20)), "CJ": spare("AD", (30, 30, 30))}
    with running(data, camera="picamera", real_time=True) as rig:
        rig.press(Key.MENU)
        rig.choose("Camera", "Teach the jokers")
        for joker, done in (("BJ", "Show the colour joker"), ("CJ", "remembered")):
            world.show((spares[joker], 0.5, 0.5, 20))
            rig.until(lambda: rig.app.camera.link is Link.LIVE)
            rig.wait(0.6)
            rig.press()
            rig.until(lambda done=done: rig.shows(done))
    files = [tmp_path / f"{n}.png" for n in range(3)]
    for file, card in zip(files, (*spares.values(), "QH"), strict=True):
        cv2.imwrite(str(file), photo(("7C", 0.4, 0.5, 100), (card, 0.45, 0.55, 215), height=260))
    assert [record["card"] for record in cli("read", *files, "--json").records] == [
        "BJ",
        "CJ",
        "QH",
    ]


def test_a_round_from_real_photos(shared, data, tmp_path, cli):
    with (shared / "photos/labels.csv").open() as labels:
        rows = [
            row
            for row in csv.DictReader(labels)
            if (row["source"], row["scene"]) == ("edje", "single")
        ]
    chosen = dict(list({row["cards"]: row["file"] for row in rows}.items())[:7])
    (folder := tmp_path / "photos").mkdir()
    for number, file in enumerate(chosen.values(), 8):
        shutil.copy(shared / "photos" / file, folder / f"{number}.jpg")
    with kiosk(data, str(folder)) as rig:
        rig.until(lambda: rig.app.camera.link is Link.ENDED)
        enter(rig, "Colour joker")
        rig.until(lambda: rig.screen == "Result")
    (played,) = cli("history", "--json").records
    end, _ = replay(new_round(3, 0), [*chosen, "CJ"])
    assert (played["cards"], played["picked"]) == ([*chosen, "CJ"], "ABC"[end.picked])


def test_the_last_rounds_cards_are_not_played_again(world, data):
    with kiosk(data) as rig:
        world.flip("5H")
        rig.until(lambda: rig.cards == "5H")
        enter(rig, "Colour joker")
        rig.until(lambda: rig.shows("Play again"))
        rig.press()
        rig.until(lambda: rig.app.camera.cue is Cue.CLEAR_THE_ZONE)
        world.flip("9C")
        rig.wait(2.5)
        assert (rig.cards, rig.shows("cards away")) == ("", True)
        world.show()
        rig.until(lambda: rig.shows("Ready"))
        world.show(("5H", 0.5, 0.5, 80))
        rig.until(lambda: rig.cards == "5H")
        assert rig.store.picture(rig.shown.seq, 1)


def test_slightly_corrupt_jpegs_do_not_flood_the_log(tmp_path, data, caplog):
    """A webcam's Motion JPEG often has stray bytes, which libjpeg reports for every frame."""
    jpeg = cv2.imencode(".jpg", photo(size=(320, 180)))[1].tobytes()
    scan = jpeg.index(b"\xff\xda")
    frames = [jpeg[:scan] + bytes(1 + n % 7) + jpeg[scan:] for n in range(40)]
    (tmp_path / "webcam.mjpeg").write_bytes(b"".join(frames))
    with kiosk(data, str(tmp_path / "webcam.mjpeg")) as rig:
        rig.until(lambda: rig.app.camera.link is Link.ENDED)
    assert caplog.text.count("Corrupt JPEG data") == 3


def test_an_answer_teaches_the_card_until_the_operator_forgets_the_deck(world, data):
    queen = (lettered("QS", "D"), 0.5, 0.5, 0)
    with kiosk(data) as rig:
        rig.until(lambda: rig.shows("Ready"))
        world.show(queen)
        rig.until(lambda: rig.screen == "Question")
        rig.wait(1)
        rig.choose("♠Q")
        rig.until(lambda: (data / "decks/1/QS.jpg").exists())
        enter(rig, "Colour joker")
        world.show()
        rig.until(lambda: rig.shows("Play again"))
        rig.press()
        rig.until(lambda: rig.screen == "Play" and rig.app.camera.cue is Cue.READY)
        rig.wait(2)
        world.show((queen[0], 0.45, 0.55, 130))
        rig.until(lambda: rig.cards or rig.screen == "Question")
        assert rig.cards == "QS"
        rig.press(Key.MENU)
        rig.choose("Camera", "Learnt decks", "Deck 1", "Forget it", "Forget it")
        assert rig.app.camera.learnt_decks() == {}


def test_the_host_shows_a_deck_and_no_card_is_taken_for_two(world, data):
    with running(data, camera="picamera", real_time=True) as rig:
        rig.press(Key.MENU)
        rig.choose("Camera", "Learnt decks", "Show a deck")
        rig.press(Key.NEXT)
        world.show((blank("2S"), 0.5, 0.5, 20))
        rig.until(lambda: rig.app.camera.link is Link.LIVE)
        rig.wait(0.6)
        for said in ("1 / 54", "the same card as before"):
            rig.press()
            rig.until(lambda said=said: rig.shows(said))
        rig.press(Key.BACK)
        assert rig.shows("1 card known")
    frames = piling((blank("2S"), 0.5, 0.5, 75))
    assert [flip.card for flip in Tracker(Reader(), Decks(data)).watch(frames)] == ["2S"]


def test_a_deck_is_saved_card_by_card_and_a_plainly_wrong_card_takes_a_second_press(world, data):
    with running(data, camera="picamera", real_time=True) as rig:
        rig.press(Key.MENU)
        rig.choose("Camera", "Show a deck")
        world.show(("9H", 0.5, 0.5, 20))
        rig.until(lambda: rig.app.camera.link is Link.LIVE)
        rig.wait(0.6)
        rig.press()
        rig.until(lambda: rig.shows("looks like another card"))
        assert rig.app.camera.learnt_decks() == {}
        rig.press()
        rig.until(lambda: (data / "decks/1/AS-9H.jpg").exists())
        rig.press(Key.BACK)
        rig.choose("Learnt decks", "Deck 1", "Show more of its cards")
        world.show((blank("2S"), 0.5, 0.5, 20))
        rig.until(lambda: rig.app.camera.link is Link.LIVE)
        rig.wait(1)
        rig.press()
        rig.until(lambda: rig.shows("2 / 54"))
        assert {n: sorted(faces) for n, faces in rig.app.camera.learnt_decks().items()} == {
            1: ["2S", "AS"]
        }


def test_cards_that_are_shown_in_the_middle_of_a_round_are_no_flips(world, data):
    with kiosk(data) as rig:
        world.flip("5H")
        rig.until(lambda: rig.cards == "5H")
        rig.press(Key.MENU)
        rig.choose("Camera", "Show a deck")
        rig.wait(0.5)
        world.show(("AS", 0.5, 0.5, 20))
        rig.wait(1)
        rig.press()
        rig.until(lambda: rig.shows("1 / 54"))
        rig.press(Key.MENU)
        rig.until(lambda: rig.shows("Take the cards away"))
        world.show()
        rig.until(lambda: rig.shows("Ready"))
        world.show(("9C", 0.5, 0.5, 0))
        rig.until(lambda: rig.cards != "5H")
        assert rig.cards == "5H 9C"


def test_a_report_has_a_clip_only_with_consent_and_watch_replays_it(world, data, cli, tmp_path):
    report = tmp_path / "problem-report.zip"
    with kiosk(data) as rig:
        world.flip("5H")
        rig.until(lambda: rig.cards == "5H")
        report.write_bytes(rig.app.camera.clip.packer("")())
        assert "no clip in it" in cli("watch", report).err
        rig.press(Key.MENU)
        rig.choose("Camera", "Pictures for reports", "Record")
        rig.press(Key.MENU)
        rig.wait(1)
        world.show(("5H", 0.5, 0.5, 0), ("9C", 0.52, 0.5, 8))
        rig.until(lambda: rig.cards == "5H 9C")
        rig.wait(2)
        assert rig.shows("REC")
        (data / "decks/4").mkdir(parents=True)
        (data / "decks/4/QH-10H.jpg").write_bytes(b"a lesson")
        report.write_bytes(rig.app.camera.clip.packer("", data)())
    assert zipfile.ZipFile(report).read("decks/4/QH-10H.jpg") == b"a lesson"
    (flip,) = json.loads(zipfile.ZipFile(report).read("flips.json"))
    assert (flip["card"], flip["played"]) == ("9C", "9C")
    assert cli("watch", report, "--json").records[-1]["card"] == "9C"
