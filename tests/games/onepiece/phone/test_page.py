"""ONE PIECE on phones: the page in Chromium, and its requests."""

import io
import json
import time
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from pi_table.games.onepiece.cards.library import practice_text
from pi_table.games.onepiece.table.match import Mode
from pi_table.inputs import Key
from tests.games.onepiece.duel import Buttons
from tests.games.onepiece.phone.screen import Screen, game, lobby


def test_a_used_code_shows_the_board_and_no_hand(table, seated, open_page):
    for one, label in ((0, "START"), (0, "Rock"), (1, "Scissors"), (0, "Go first")):
        answer(seated[one], label)
    late = open_page(f"{table.links[0]}onepiece.html#used")
    expect(late.locator("#message")).to_contain_text("This code is used up")
    expect(late.locator("#headline")).to_have_text("Player 1 decides")
    expect(late.locator("#hand")).to_be_hidden()


def test_the_host_uploads_cards_and_pictures_and_a_seat_names_a_card_by_typing(
    table, open_page, data
):
    cards = [
        card | {"id": card["id"].replace("PT01", "ZZ01")}
        for card in json.loads(practice_text("cards.json"))
    ]
    Image.new("RGB", (42, 58), "red").save(picture := io.BytesIO(), "PNG")
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("그림/ZZ01-002.png", picture.getvalue())
    host = open_page(table.links[1])
    host.get_by_role("link", name="ONE PIECE").tap()

    def upload(files):
        host.set_input_files(
            "#host input",
            [{"name": n, "mimeType": "text/plain", "buffer": d} for n, d in files.items()],
        )
        host.tap("#host button")

    upload({"내 카드.json": b'[{"id": "ZZ01-001",\n oops'})
    expect(host.locator("#report")).to_contain_text("내 카드.json, line 2")
    upload({"cards.json": json.dumps(cards).encode(), "art.zip": archive.getvalue()})
    expect(host.locator("#imported")).to_have_text("Imported cards: 28. Cards with a picture: 1.")

    page = open_page(lobby(table, Mode.REAL)[0])
    expect(page.locator("#lobby")).to_be_visible()
    expect(page.locator("#host")).to_be_hidden()
    table.do(lambda rig: (rig.app.lineup.go_home(), Buttons(rig).start_real()))
    screen = Screen(table, page, 0)
    screen.choose("Play a card")
    page.fill("#search input", "zz01-002")
    screen.tap("#search button")
    expect(page.locator("#asked")).to_have_text("zz01-002")
    screen.choose("Deckhand Pip")
    expect(page.locator(".side img")).to_have_js_property("naturalWidth", 42)
    screen.tap("#undo")
    expect(page.locator(".side .card")).to_have_count(2)
    assert list((data / "uploads").iterdir()) == []


@pytest.fixture
def seated(table, phone):
    """Two phones that hold the seats."""
    phones = []
    for seat, link in enumerate(lobby(table)):
        phones.append(phone(table.links[0], f"seat{seat}"))
        assert phones[-1].post("guest/onepiece/open", code=link.split("#")[1])[0] == 200
    return phones


def seen(one):
    time.sleep(0.1)
    return one.view("onepiece/")


def answer(one, label):
    question = seen(one)["question"]
    place = [option["label"] for option in question["options"]].index(label)
    assert one.post("guest/onepiece/choose", stamp=question["stamp"], option=place)[0] == 200
    return question["stamp"]


def test_only_a_seats_own_phone_answers_its_current_question(table, seated, phone):
    first, second = seated
    for label in ("START", "Rock"):
        stamp = answer(first, label)
    answer(second, "Scissors")
    stranger = phone(table.links[1], "the host")
    stamp_now = seen(first)["question"]["stamp"]
    assert first.post("guest/onepiece/choose", stamp=stamp, option=0)[0] == 409
    assert second.post("guest/onepiece/choose", stamp=stamp_now, option=0)[0] == 409
    assert stranger.post("guest/onepiece/choose", stamp=stamp_now, option=0)[0] == 400
    for option in (-1, 9, True, "0", None):
        assert first.post("guest/onepiece/choose", stamp=stamp_now, option=option)[0] == 400
    assert first.post("guest/onepiece/deck", text=practice_text("practice-red.txt"))[0] == 409
    assert first.open("POST", "guest/chess/open", "{}").status == 404
    answer(first, "Go first")
    assert [len(seen(one)["match"]["hand"]) for one in (first, second, stranger)] == [5, 5, 0]


def test_a_new_code_unseats_the_old_phone_and_is_logged(table, seated, phone):
    for one, label in ((0, "START"), (0, "Rock"), (1, "Scissors"), (0, "Go first")):
        answer(seated[one], label)
    table.do(lambda rig: rig.wait(0.1))
    hand = seen(seated[1])["match"]["hand"]

    def renew(rig):
        rig.wait(0.5)
        Buttons(rig).choose("More…", "Phones")
        rig.press(Key.PREVIOUS, then=0.1)
        rig.press(then=0.1)
        rig.choose("New code")
        return game(rig).phones.seat_link(1).split("#")[1]

    code, spare = table.do(renew), phone(table.links[0], "spare")
    assert seated[0].post("guest/onepiece/open", code=code) == (
        400,
        {"error": "This phone already has a seat."},
    )
    assert spare.post("guest/onepiece/open", code=code)[0] == 200
    assert (seen(spare)["match"]["hand"], seen(seated[1])["match"]["hand"]) == (hand, [])
    assert seen(seated[0])["match"]["news"] == ["Player 2: a new code was made for this seat"]


def test_a_phone_keeps_its_place_in_the_glossary_while_the_other_moves(seated):
    first, second = seated
    answer(first, "START")
    for label in ("More…", "Glossary", "Keywords"):
        answer(second, label)
    answer(first, "Draw lots")
    assert seen(second)["question"]["title"] == "Keywords"


def test_one_person_plays_the_bot_on_a_phone_and_the_kiosk_shows_no_hand(table, phone):
    one = phone(table.links[0], "one")
    one.post("guest/onepiece/open", code=lobby(table, Mode.BOT)[0].split("#")[1])
    for label in ("START", "Draw lots"):
        answer(one, label)
    table.do(lambda rig: rig.until(lambda: game(rig).table.shown.deciding == 0))
    if seen(one)["question"]["title"] == "Go first or second?":
        answer(one, "Go first")
    hand, drawn = seen(one)["match"]["hand"], " ".join(table.do(lambda rig: rig.words))
    assert len(hand) == 5 and not any(card["name"].split()[-1] in drawn for card in hand)


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("1xPT01-001\n4xPT01-002", 400, "The deck has 4 cards, not 50."),
        ("1xPT01-001\n4xOP01-016", 400, "does not know the real cards yet"),
        ("4xPT01-002", 400, "There is no Leader."),
        ("hello", 400, "there are no cards in it"),
        ("4xPT01-002\n" * 7000, 413, "at most 64 KB"),
    ],
    ids=["short", "unknown", "no Leader", "no cards", "long"],
)
def test_a_bad_pasted_deck_is_refused_with_its_cause(seated, data, text, status, said):
    got, body = seated[0].post("guest/onepiece/deck", text=text)
    assert got == status and said in body["error"]
    assert not (data / "onepiece").exists()


def test_an_upload_is_the_hosts_and_a_broken_one_leaves_nothing(table, phone, data):
    guest, host = (phone(link, "someone") for link in table.links)
    form = {"Content-Type": "multipart/form-data; boundary=b"}
    part = '--b\r\nContent-Disposition: form-data; name="files"; filename="../../x.json"\r\n\r\n[]'
    assert guest.open("POST", "host/onepiece/upload", part + "\r\n--b--\r\n", **form).status == 403
    assert host.open("POST", "host/onepiece/upload", "{}").status == 400
    assert host.open("POST", "host/onepiece/upload", part, **form).status == 400
    assert (
        host.open(
            "POST", "host/onepiece/upload", "", **form, **{"Content-Length": str(3 << 30)}
        ).status
        == 400
    )
    assert host.open("POST", "host/onepiece/upload", part + "\r\n--b--\r\n", **form).status == 200
    table.do(
        lambda rig: rig.until(
            lambda: game(rig).collection.report and not any((data / "uploads").iterdir())
        )
    )
    assert "it holds no cards" in seen(host)["host"]["report"]
    assert list(data.parent.rglob("x.json")) == []


def test_a_name_that_is_left_by_a_tap_on_start_is_taken_and_the_game_starts(table, open_page):
    page = open_page(lobby(table, Mode.BOT)[0])
    Screen(table, page, 0).settle()
    page.fill("#name input", "민수")
    page.get_by_role("button", name="START").tap()
    expect(page.locator("#headline")).to_have_text("민수 decides")
    expect(page.locator("#message")).to_be_hidden()
