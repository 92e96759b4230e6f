"""A page keeps up with the table: its game, its result and its stake."""

import pytest
from playwright.sync_api import expect

from pi_table.flipping.moves import Draw
from tests.flipping.phone.test_controller import assert_in_view, begin, join
from tests.flipping.phone.test_languages import in_both_languages, play_out, said, speak


def go_home(table):
    table.do(lambda rig: rig.app.lineup.go_home())


def stake_of(table):
    return table.do(lambda rig: (rig.party.stake, rig.party.stake_is_reward))


def seated_guest(table, open_page, code):
    speak(table, code)
    table.do(lambda rig: rig.party.seat(["A", "B", "C"]))
    guest = open_page(table.links[0])
    join(guest, "A")
    return guest


def visit(page, title):
    page.locator("#games").get_by_text(title).tap()
    expect(page.locator("h1")).to_have_text(title)


@in_both_languages
def test_enter_asks_for_a_first_stakes_kind_and_then_keeps_it(table, open_page, code):
    speak(table, code)
    host = open_page(table.links[1])
    field = host.locator("#set-stake input")
    field.fill("cake")
    field.press("Enter")
    expect(host.locator("#which-kind")).to_have_text(said(code, "A forfeit or a prize?"))
    for selector in ("#which-kind", "#as-forfeit", "#as-prize"):
        expect(host.locator(selector)).to_be_in_viewport(ratio=1)
    assert stake_of(table) == ("", False)
    for button, is_reward in (("#as-prize", True), ("#as-forfeit", False)):
        host.tap(button)
        expect(host.locator(button)).to_have_attribute("aria-pressed", "true")
        expect(host.locator("#which-kind")).to_be_hidden()
        field.fill(f"tea {button}")
        field.press("Enter")
        expect(host.locator("#stake")).to_have_text(f"tea {button}")
        assert stake_of(table) == (f"tea {button}", is_reward)


@in_both_languages
def test_a_page_chosen_by_a_link_stays_until_a_round_starts_or_goes_on(table, open_page, code):
    guest, high_card = seated_guest(table, open_page, code), said(code, "HIGH CARD")
    my_turn = guest.locator("#now.mine")
    visit(guest, high_card)
    begin(table)
    expect(my_turn).to_be_visible()
    visit(guest, high_card)  # in the middle of a round, it is meant
    table.do(lambda rig: rig.party.set_stake("tea"))
    guest.reload()
    expect(guest.locator("#stake")).to_have_text("tea")
    expect(guest.locator("h1")).to_have_text(high_card)
    go_home(table)
    guest.wait_for_url("**#stay")
    table.do(lambda rig: rig.game.enter())
    expect(my_turn).to_be_visible()
    visit(guest, high_card)
    begin(table, game="hilo")
    expect(guest.locator("h1")).to_have_text(said(code, "HIGHER OR LOWER"))


def test_an_onlooker_at_one_piece_follows_too(table, open_page):
    guest = seated_guest(table, open_page, "en")
    guest.locator("#games").get_by_text("ONE PIECE").tap()
    expect(guest.locator("#no-seat")).not_to_be_empty()
    expect(guest.locator("#no-seat")).to_be_visible()
    begin(table, game="highcard")
    expect(guest.locator("#now.mine")).to_be_visible()


@pytest.mark.parametrize(("game", "code"), [("roulette", "en"), ("roulette", "ko"), ("hilo", "en")])
def test_a_result_leaves_the_page_with_the_tables_but_programs_keep_it(
    table, open_page, phone, game, code
):
    guest = seated_guest(table, open_page, code)
    table.do(lambda rig: rig.party.set_stake("tea"))
    play_out(table, game, "CJ")
    expect(guest.locator("#caption")).to_have_text(said(code, "PICKED!"))
    expect(guest.locator("#stake")).to_have_attribute("data-label", f"{said(code, 'Forfeit')}: ")
    go_home(table)
    table.do(lambda rig: rig.party.set_stake("cake", True))
    for _look in range(2):
        expect(guest.locator("#caption")).to_have_text(said(code, "Waiting for a round to start"))
        expect(guest.locator("#stake")).to_have_text("cake")
        expect(guest.locator("#goal")).to_have_text(
            said(code, "Whoever flips the colour joker wins.")
        )
        guest.reload()
    expect(guest.locator("#stake")).to_have_text("cake")
    assert_in_view(guest, f"after-{game}-{code}", "#stake")
    kept = phone(table.links[0], "program").view("" if game == "roulette" else f"{game}/")["round"]
    assert kept["past"] and kept["picked"] in "ABC"


@in_both_languages
def test_high_card_shows_the_card_that_decided(table, open_page, code):
    guest = seated_guest(table, open_page, code)
    table.do(lambda rig: rig.party.set_stake("tea"))
    begin(table, game="highcard", deck="5D 9S")
    for _flip in range(2):
        table.do(lambda rig: (rig.app.lineup.current.table.apply(Draw()), rig.step()))
    expect(guest.locator("#flips span")).to_have_count(2)
    expect(guest.locator("#note")).to_have_text(said(code, "Lowest so far: {name}", name="A"))
    assert_in_view(guest, f"lowest-so-far-{code}", "#note", "#draw")
    for is_reward, name, card, why in (
        (False, "B", "♦5", "The lowest card"),
        (True, "A", "♠K", "The highest card"),
    ):
        table.do(lambda rig, is_reward=is_reward: rig.party.set_stake("tea", is_reward))
        play_out(table, "highcard", "KS 5D 9S")
        expect(guest.locator("#reason")).to_have_text(said(code, why))
        expect(guest.locator("#who")).to_have_text(name)
        expect(guest.locator("#flipped-by")).to_have_text(name)
        expect(guest.locator("#card img")).to_have_attribute("alt", card)
        assert_in_view(guest, f"decided-{name}-{code}", "#reason")


@in_both_languages
def test_roulette_for_a_prize_calls_nobody_safe(table, open_page, code):
    guest = seated_guest(table, open_page, code)
    table.do(lambda rig: rig.party.set_stake("cake", True))
    begin(table, deck="5H")
    guest.tap("#draw")
    expect(guest.locator("#reason")).to_have_text(said(code, "No joker for {name}", name="A"))
    guest.locator("summary").first.tap()
    expect(guest.locator("#rules b").first).to_have_text(said(code, "Winner!"))
    expect(guest.locator("#rules")).not_to_contain_text(said(code, "Penalty"))
