"""Each seat's phone reads in its own language."""

import pytest
from playwright.sync_api import expect

from pi_table.locale import LANGUAGES, _, in_language
from tests.games.onepiece.phone.screen import game, lobby


def said(code, message):
    with in_language(code):
        return _(message)


def choose(page, code, label):
    expect(page.locator("#question")).to_be_enabled()
    page.wait_for_timeout(500)  # or it is the second of a double tap
    page.locator("#options button").filter(has_text=said(code, label)).first.tap()


@pytest.mark.parametrize(("tables", "own"), [("ko", "en"), ("en", "ko")])
def test_two_seats_play_in_two_languages_and_the_table_keeps_its_own(table, open_page, tables, own):
    table.do(lambda rig: rig.app.configuration.change(language=tables))
    links = lobby(table)
    foreign, local = open_page(links[0], locale=own), open_page(links[1])
    choose(foreign, own, "Glossary")
    expect(foreign.locator("#back")).to_have_text(said(own, "Back"))
    choose(local, tables, "START")
    expect(foreign.locator("#board")).to_be_visible()
    if foreign.locator("#back").is_visible():
        foreign.tap("#back")
    choose(foreign, own, "Rock")
    choose(local, tables, "Scissors")
    choose(foreign, own, "Go first")
    expect(foreign.locator("#options")).to_contain_text(said(own, "Keep it"))
    players = table.do(lambda rig: game(rig).table.shown.setup.players)
    assert players == tuple(said(tables, "Player {number}").format(number=n) for n in (1, 2))
    expect(foreign.locator("#own-language")).to_be_in_viewport(ratio=1)
    foreign.wait_for_timeout(500)
    foreign.get_by_text(LANGUAGES[tables]).tap()
    choose(foreign, tables, "Keep it")
    expect(local.locator("#options")).to_contain_text(said(tables, "Keep it"))


def test_a_phone_with_no_seat_has_the_switch_and_is_refused_in_its_language(table, open_page):
    page = open_page(f"{table.links[0]}onepiece.html")
    page.get_by_text("한국어").tap()
    no_seat = said("ko", "This phone has no seat. Scan your code at the table.")
    expect(page.locator("#no-seat")).to_have_text(no_seat)
    reply = page.request.post(f"{table.links[0]}guest/onepiece/back", data={"stamp": ""})
    assert reply.json() == {"error": no_seat}
