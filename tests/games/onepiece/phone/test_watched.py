"""The watching referee's questions on a seat's phone."""

import pytest
from playwright.sync_api import expect

from pi_table.games.onepiece.cards.library import PRACTICE_DECKS
from pi_table.games.onepiece.table.match import Mode
from tests.flipping.phone.test_controller import assert_in_view
from tests.games.onepiece.phone.screen import game, lobby
from tests.games.onepiece.phone.test_languages import choose, said
from tests.games.onepiece.watching.scene import Scene


def watched(table, open_page, code):
    """The mats of a game that has just begun, and both seats' pages."""

    def choose_decks(rig):
        for seat, name in enumerate(PRACTICE_DECKS[:2]):
            game(rig).lobby.choose_deck(seat, game(rig).collection.shelf.read(name))

    def lay(board):
        table.do(lambda rig: (rig.give(board), rig.until(lambda: not game(rig).referee.work())))

    pages = [open_page(link, locale=code) for link in lobby(table, Mode.REAL)]
    table.do(choose_decks)
    choose(pages[0], code, "START")
    expect(pages[0].locator("#board")).to_be_visible()
    return Scene(lay), *pages


def test_a_call_is_on_both_phones_and_only_its_player_answers(table, open_page):
    mats, offender, other = watched(table, open_page, "en")
    mats.next_turn().rest(0, "001").show()
    for page in (offender, other):
        expect(page.locator("#question")).to_contain_text("Stop, Player 1!", timeout=10_000)
        expect(page.locator("body")).to_contain_text("first turn")
    expect(offender.locator("#options")).to_contain_text("allow it")
    expect(other.locator("#options")).not_to_contain_text("allow it")


@pytest.mark.parametrize("code", ["en", "ko"])
def test_a_count_in_doubt_is_answered_on_its_players_phone(table, open_page, code):
    mats, page, _other = watched(table, open_page, code)
    mats.next_turn(5).change(0, active_don=2)
    mats.alter(0, "001", don=2, rested=True).show().lose_life(1).show().next_turn()
    expect(page.locator("#question")).to_contain_text(said(code, "Which is right?"))
    expect(page.locator("#headline.mine")).to_be_visible()
    assert_in_view(page, f"which-is-right-{code}", "#options")
    assert page.locator("#news").evaluate("news => news.scrollHeight - news.clientHeight") < 3
    choose(page, code, "2")
    expect(page.locator("#headline.mine")).to_have_count(0)
    assert table.do(lambda rig: game(rig).table.shown.view(None).sides[0].leader.don) == 2
