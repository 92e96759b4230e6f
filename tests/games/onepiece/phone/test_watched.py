"""The watching referee's questions on a seat's phone."""

import pytest
from playwright.sync_api import expect

from pi_table.games.onepiece.cards.library import PRACTICE_DECKS
from pi_table.games.onepiece.table.match import Mode
from tests.flipping.phone.test_controller import assert_in_view
from tests.games.onepiece.phone.screen import game, lobby
from tests.games.onepiece.phone.test_languages import choose, said
from tests.games.onepiece.watching.scene import Scene


@pytest.mark.parametrize("code", ["en", "ko"])
def test_a_count_in_doubt_is_answered_on_its_players_phone(table, open_page, code):
    def choose_decks(rig):
        for seat, name in enumerate(PRACTICE_DECKS[:2]):
            game(rig).lobby.choose_deck(seat, game(rig).collection.shelf.read(name))

    def lay(board):
        table.do(lambda rig: (rig.give(board), rig.until(lambda: not game(rig).referee.work())))

    page = open_page(lobby(table, Mode.REAL)[0], locale=code)
    table.do(choose_decks)
    choose(page, code, "START")
    expect(page.locator("#board")).to_be_visible()
    mats = Scene(lay).next_turn(5).change(0, active_don=2)
    mats.alter(0, "001", don=2, rested=True).show().lose_life(1).show().next_turn()
    expect(page.locator("#question")).to_contain_text(said(code, "Which is right?"))
    expect(page.locator("#headline.mine")).to_be_visible()
    assert_in_view(page, f"which-is-right-{code}", "#options")
    assert page.locator("#news").evaluate("news => news.scrollHeight - news.clientHeight") < 3
    choose(page, code, "2")
    expect(page.locator("#headline.mine")).to_have_count(0)
    assert table.do(lambda rig: game(rig).table.shown.view(None).sides[0].leader.don) == 2
