"""The host's page during a round of real cards."""

import cv2
import pytest
from playwright.sync_api import expect

from pi_table.hardware.camera_protocol import FlipReport
from pi_table.vision.detection import DetectedFlip, Doubt
from tests.flipping.phone.test_controller import assert_in_view, begin, double_tap
from tests.scenery import photo


@pytest.fixture
def host(table, open_page):
    table.do(lambda rig: rig.party.seat(["Penguin", "Frog", "Fox"]))
    begin(table, "5H")
    return open_page(table.links[1])


def doubt(table, face, *guesses):
    jpeg = cv2.imencode(".jpg", photo(("QS", 0.5, 0.5, 0), size=(320, 320)))[1].tobytes()
    flip = DetectedFlip(face, None, guesses, Doubt.UNSURE, jpeg=jpeg, face=face)
    table.do(lambda rig: rig.give(FlipReport(rig.shown.seq, flip)))


def test_the_hosts_answer_closes_the_tables_question_and_teaches_the_card(table, host, open_page):
    guest = open_page(table.links[0])
    doubt(table, 1, "JS", "QS", "KS", "AS")
    expect(host.locator("#guesses button")).to_have_text(["♠J", "♠Q", "♠K", "♠A", "No new card"])
    assert_in_view(host, "question", "#seen", "#asked", "#guesses")
    assert host.locator("#seen").evaluate("picture => picture.naturalWidth") == 320
    expect(guest.locator("#question")).to_be_hidden()
    host.locator("#guesses").get_by_text("♠Q").tap()
    expect(host.locator("#question")).to_be_hidden()
    doubt(table, 2)
    expect(host.locator("#guesses button")).to_have_text(["No new card"])
    expect(host.locator("#advice")).to_have_text("Choose the card below.")
    host.locator("#ranks").get_by_text("9").tap()
    expect(host.locator("#flips span")).to_have_text(["♥5", "♠Q", "♠9"])
    table.do(lambda rig: rig.until(lambda: rig.screen == "Play"))
    assert table.do(lambda rig: rig.game.real_deck.answers) == ((1, "QS"), (2, "9S"))


def test_a_double_tap_on_no_new_card_drops_one_flip(table, host):
    doubt(table, 1, "JS")
    doubt(table, 2, "JH")
    double_tap(host, host.locator("#no-card"))
    expect(host.locator("#guesses button")).to_have_text(["♥J", "No new card"])
    assert table.do(lambda rig: rig.cards) == "5H"


def test_a_flips_label_is_on_one_line(host):
    label = host.locator("#corrections li > span")
    expect(label).to_contain_text("♥5")
    assert label.bounding_box()["height"] < 30


def test_the_report_says_whether_it_has_pictures(table, host):
    expect(host.locator("#report-contents")).to_contain_text("no pictures")
    table.do(lambda rig: rig.app.camera.keep_clip(True))
    expect(host.locator("#report-contents")).to_contain_text("once real cards have been flipped")


def test_a_card_is_not_entered_before_its_call(table, open_page):
    table.do(lambda rig: rig.party.seat(["A", "B"]))
    begin(table, "5H", game="hilo")
    host = open_page(table.links[1] + "?game=hilo")
    host.locator("#ranks").get_by_text("K").first.tap()
    expect(host.locator("#message")).to_contain_text("must call first")
    expect(host.locator("#flips span")).to_have_text(["♥5"])
