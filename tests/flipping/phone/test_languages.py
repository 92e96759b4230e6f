"""What a guest or a host reads on a phone, in each language, at 360×740."""

import pytest
from playwright.sync_api import expect

from pi_table.flipping.moves import Draw
from pi_table.locale import LANGUAGES, _, in_language
from pi_table.storage.writer import not_saved
from tests.flipping.phone.test_controller import assert_in_view, begin, join

LOCALES = {"en": "en-GB", "ko": "ko-KR"}
in_both_languages = pytest.mark.parametrize("code", LOCALES)
at_a_table_in_the_other = pytest.mark.parametrize(("tables", "own"), [("ko", "en"), ("en", "ko")])


def said(code, message, **values):
    with in_language(code):
        return _(message, **values)


def speak(table, code):
    table.do(lambda rig: rig.app.configuration.change(language=code))


def play_out(table, game, deck=""):
    def job(rig):
        opened = rig.app.lineup.open(game)
        while opened.playing:
            opened.table.apply(Draw())
            rig.step()

    begin(table, game=game, deck=deck)
    table.do(job)


@in_both_languages
def test_the_host_types_a_prize_and_its_finale_is_a_winners(table, open_page, code):
    speak(table, code)
    table.do(lambda rig: (rig.party.seat(["A", "B"]), rig.app.lineup.open("hilo").mode.set(1)))
    guest, host = (open_page(f"{link}?game=hilo#stay") for link in table.links)
    join(guest, "A")
    host.fill("#set-stake input", "cake")
    host.tap("#as-prize")
    expect(host.locator("#as-prize")).to_have_attribute("aria-pressed", "true")
    expect(guest.locator("#goal")).to_have_text(
        said(code, "Call the next card. The last one in wins.")
    )
    expect(guest.locator("#stake")).to_have_attribute("data-label", f"{said(code, 'Prize')}: ")
    assert_in_view(guest, f"prize-waiting-{code}", "#goal", "#stake")
    play_out(table, "hilo", "8H 8S")
    expect(guest.locator("#now.reward #caption")).to_have_text(said(code, "WINNER!"))
    expect(guest.locator("#who")).to_have_text("A")
    expect(guest.locator("#note")).to_have_text(said(code, "The last one in!"))
    expect(guest.locator("#reason")).to_have_text(
        said(code, "The same rank! {name} loses a life", name="B")
    )
    expect(guest.locator("#stake")).to_have_attribute("data-label", f"{said(code, 'Prize')}: ")
    assert_in_view(guest, f"prize-{code}", "#note")
    host.tap("#as-forfeit")
    play_out(table, "hilo", "8H 8S")
    expect(guest.locator("#now:not(.reward) #caption")).to_have_text(said(code, "PICKED!"))
    expect(guest.locator("#reason")).to_be_visible()


def test_going_home_does_not_bring_back_an_earlier_games_result(table, open_page):
    guest = open_page(table.links[0])
    join(guest, "Mina")
    play_out(table, "roulette", "CJ")
    expect(guest.locator("#caption")).to_have_text("PICKED!")
    play_out(table, "highcard")
    expect(guest.locator("h1")).to_have_text("HIGH CARD")
    table.do(lambda rig: rig.app.lineup.go_home())
    for _look in range(2):
        expect(guest.locator("h1")).to_have_text("ONE CARD ROULETTE")
        expect(guest.locator("#caption")).to_have_text("Waiting for a round to start")
        guest.reload()


@at_a_table_in_the_other
def test_a_page_opens_in_its_browsers_language_and_so_do_the_animals(table, open_page, tables, own):
    speak(table, tables)
    guest = open_page(table.links[0], locale=LOCALES[own])
    penguin = said(own, "Penguin")
    guest.locator("#free-seats").get_by_text(penguin).tap()
    expect(guest.locator("#who")).to_have_text(penguin)
    animals = ("Fox", "Penguin", "Frog", "Rabbit")
    assert table.do(lambda rig: rig.party.players) == [said(tables, name) for name in animals]
    begin(table, deck="AH CJ")
    table.do(lambda rig: rig.table.apply(Draw()))
    attack = "{name} attacks {target} for {stack}"
    expect(guest.locator("#reason")).to_have_text(
        said(own, attack, name=said(own, "Fox"), target=penguin, stack=3)
    )
    guest.tap("#draw")
    expect(guest.locator("#now.result #who")).to_have_text(penguin)
    expect(guest.locator("#players bdi")).to_have_text([said(own, name) for name in animals])
    guest.get_by_text(LANGUAGES[tables]).tap()
    for _look in range(2):  # a choice outweighs the browser's
        expect(guest.locator("#who")).to_have_text(said(tables, "Penguin"))
        guest.reload()


def test_the_table_is_told_in_its_own_language_of_what_a_guest_did(table, phone):
    guest = phone(table.links[0], "guest")
    guest.post("guest/roulette/language", language="ko")
    guest.post("guest/roulette/join", name="Mina")
    assert table.do(lambda rig: rig.navigator.toasts[0]).startswith(
        "The seats go to those who join."
    )


def test_a_browsers_language_does_not_wake_a_resting_table(table, open_page):
    table.do(lambda rig: (rig.party.seat(["Mina", "Joe"]), rig.app.lineup.attract(), rig.step()))
    stranger = open_page(table.links[0], locale="ko-KR")
    expect(stranger.locator("html")).to_have_attribute("lang", "ko")
    expect(stranger.locator("#resting")).to_be_visible()


def test_an_animal_keeps_the_tables_name_apart_from_a_guest_who_typed_its_other(table, phone):
    speak(table, "ko")
    table.do(lambda rig: (rig.party.set_count(3), rig.party.add("Penguin")))
    guest = phone(table.links[0], "guest")
    guest.post("guest/roulette/language", language="en")
    assert guest.post("guest/roulette/join", name="", seat="Player 1")[0] == 200
    assert table.do(lambda rig: list(rig.app.guests.by_phone.values())) == ["펭귄"]
    assert guest.view()["seats"] == ["Penguin", "Player 1", "Frog"]


@at_a_table_in_the_other
def test_saying_that_a_taken_seat_is_not_yours_leads_to_advice(table, open_page, tables, own):
    speak(table, tables)
    join(open_page(table.links[0]), "민수")
    second = open_page(table.links[0], agrees=False, locale=LOCALES[own])
    expect(second.locator("html")).to_have_attribute("lang", own)
    second.fill("#name", "민수")
    second.tap("#join button")
    advice = said(own, "{name} is taken. Choose another name, or another seat.", name="민수")
    expect(second.locator("#message")).to_have_text(advice)
    assert_in_view(second, f"taken-{own}", "#message", "#name")


def test_a_turn_that_comes_while_the_rules_are_read_comes_into_view(table, open_page):
    table.do(lambda rig: rig.party.seat(["A", "B"]))
    guest = open_page(table.links[0])
    join(guest, "B")
    begin(table, deck="5H")
    guest.get_by_text("Rules").tap()
    guest.locator("#rules .row").last.scroll_into_view_if_needed()
    expect(guest.locator("#now")).not_to_be_in_viewport()
    table.do(lambda rig: rig.table.apply(Draw()))
    for selector in ("#now.mine", "#draw"):
        expect(guest.locator(selector)).to_be_in_viewport(ratio=1)


@in_both_languages
def test_the_host_alone_is_shown_that_the_disk_takes_nothing(table, open_page, code):
    speak(table, code)
    guest, host = map(open_page, table.links)
    expect(guest.locator("#join")).to_be_visible()
    table.do(lambda rig: (rig.store.settle(wait=True), setattr(rig.store, "trouble", not_saved())))
    expect(host.locator("#trouble")).to_contain_text(said(code, "Erase the history"))
    assert_in_view(host, f"disk-{code}", "#trouble")
    expect(guest.locator("#trouble")).to_be_hidden()
    table.do(lambda rig: setattr(rig.store, "trouble", ""))
    expect(host.locator("#trouble")).to_be_hidden()
