"""The page as guests and a host meet it, at 360×740."""

import os

import pytest
from playwright.sync_api import expect

from pi_table.flipping.moves import Begin, FlipReal
from pi_table.flipping.words import percent
from pi_table.locale import LANGUAGES, language
from tests.rig import WITH_PHONES, Stacked, running


def join(page, name):
    page.fill("#name", name)
    page.tap("#join button")
    expect(page.locator("#join")).to_be_hidden()


def begin(table, *cards, game="roulette", deck=""):
    def job(rig):
        opened = rig.app.lineup.open(game)
        opened.table.luck, rig.party.real_cards = Stacked(deck), bool(cards)
        opened.table.apply(Begin(bool(cards), options=opened.next_options))
        for card in cards:
            opened.table.apply(FlipReal(card))
        rig.step()

    table.do(job)


def double_tap(page, target):
    expect(target).to_be_enabled()
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(180)


def assert_in_view(page, name, *selectors):
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(500)
        page.screenshot(path=f"{folder}/{name}.png")
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_an_attacked_guests_turn_needs_no_scrolling_and_says_what_saves_them(table, open_page):
    table.do(
        lambda rig: (
            rig.app.configuration.change(language="ko"),
            rig.party.set_count(8),
            rig.party.set_stake("커피 쏘기"),
        )
    )
    first, second = (open_page(table.links[0]) for _guest in range(2))
    assert_in_view(first, "joining", "#free-seats")
    join(first, "이서연")
    second.locator("#free-seats button").nth(1).tap()
    begin(table, deck="AH KS")
    first.tap("#draw")
    expect(second.locator("#caption")).to_have_text("내 차례예요!")
    expect(second.locator("#help-cards img")).to_have_count(5)
    expect(second.locator("#flipped-by")).to_contain_text("이서연")
    expect(second.locator("#chances")).to_have_text("끝내 조커를 뽑게 될 확률")
    expect(second.locator("#risk")).to_have_text("다음 장이 조커 2%")
    assert_in_view(second, "attacked", "#goal", "#who", "#help", "#draw", "#card img", "#reason")
    assert second.locator("#card img").evaluate("img => img.decode().then(() => img.naturalWidth)")
    second.get_by_text("규칙").tap()
    expect(second.locator("#rules")).to_contain_text("+7")
    second.get_by_text("친구 초대하기").tap()
    assert second.locator("#code").evaluate("img => img.decode().then(() => img.naturalWidth)")


def test_a_double_tap_draws_one_card_and_a_thumb_peels_the_next(table, open_page):
    guest = open_page(table.links[0])
    join(guest, "Mina")
    begin(table, deck="KH KS 5C")
    double_tap(guest, guest.locator("#draw"))
    expect(guest.locator("#draw")).to_be_enabled()
    expect(guest.locator("#flips span")).to_have_count(1)
    box = guest.locator("#draw").bounding_box()
    guest.mouse.move(100, box["y"] + box["height"] - 20)
    guest.mouse.down()
    guest.mouse.move(100, box["y"] + box["height"] - 130, steps=3)
    assert guest.locator("#draw").evaluate("draw => draw.style.getPropertyValue('--peel')") == "1"
    guest.mouse.up()
    expect(guest.locator("#flips span")).to_have_count(2)


def test_a_guest_calls_higher_or_lower_with_the_odds_in_view(table, open_page):
    table.do(lambda rig: rig.app.configuration.change(language="ko"))
    guest, host = map(open_page, table.links)
    join(host, "지우")
    join(guest, "민수")
    begin(table, game="hilo", deck="9H KS")
    expect(host.locator("h1")).to_have_text("하이로우")
    host.tap("#draw")
    expect(guest.locator("#calls button")).to_have_text(["로우성공 57%", "하이성공 42%"])
    expect(guest.locator("#draw")).to_be_disabled()
    guest.locator("#calls button").last.tap()
    expect(guest.locator("#draw")).to_be_enabled()
    assert_in_view(guest, "hilo", "#calls", "#draw", "#card img")
    host.tap("#flip-for")
    expect(guest.locator("#reason")).to_have_text("민수 님이 맞혔어요")


def test_a_new_browser_gets_its_seat_back_and_the_old_one_loses_it(table, open_page):
    old, new = (open_page(table.links[0]) for _browser in range(2))
    join(old, "Mina")
    join(new, "mina")
    expect(new.locator("#leave")).to_be_visible()
    for _look in range(2):
        expect(old.locator("#ousted")).to_be_in_viewport()
        old.reload()
    assert table.do(lambda rig: list(rig.app.guests.by_phone.values())) == ["Mina"]
    join(old, "Joe")
    expect(old.locator("#ousted")).to_be_hidden()
    table.do(lambda rig: rig.party.remove("Joe"))
    expect(old.locator("#message")).to_have_text("You have no seat now.")


def test_joining_as_each_seated_name_and_leaving_does_not_empty_the_table(table, phone):
    table.do(lambda rig: (rig.party.seat(["A", "B", "C"]), rig.party.set_count(6)))
    guest = phone(table.links[0], "guest")
    for name in ("A", "B", "C", "Rabbit", "X", "Y"):
        assert guest.post("guest/join", name=name)[0] == guest.post("guest/leave")[0] == 200
    assert table.do(lambda rig: rig.party.players) == ["A", "B", "C", "X", "Y"]


def test_a_double_tap_removes_one_guest_and_undo_brings_them_back_into_the_round(table, open_page):
    table.do(lambda rig: rig.party.seat(list("ABCD")))
    host = open_page(table.links[1])
    begin(table)
    double_tap(host, host.locator("#seats li").first.get_by_text("Remove"))
    expect(host.locator("#undo")).to_contain_text("A was removed.")
    assert table.do(lambda rig: (rig.party.players, rig.shown.in_turn)) == (list("BCD"), "B")
    host.tap("#undo button")
    expect(host.locator("#who")).to_have_text("A")
    expect(host.locator("#seats bdi")).to_have_text(list("ABCD"))


def test_the_host_picks_real_cards_beside_the_round_and_corrects_again_and_again(table, open_page):
    table.do(lambda rig: rig.party.seat(list("ABC")))
    host = open_page(table.links[1])
    begin(table, "5H", "6H", "7H")
    expect(host.locator("#picker")).to_be_visible()
    assert_in_view(host, "picker", "#role", "#who", "#picker", "#virtual")
    host.locator("#suits button").last.tap()
    host.locator("#ranks").get_by_text("9").tap()
    expect(host.locator("#flips span")).to_have_text(["♥5", "♥6", "♥7", "♣9"])
    double_tap(host, host.locator("#corrections li").first.get_by_text("Delete"))
    expect(host.locator("#undo")).to_contain_text("Flip 4 was corrected.")
    host.tap("#undo button")
    expect(host.locator("#corrections li")).to_have_count(4)
    host.locator("#corrections li").last.get_by_text("Change").tap()
    host.locator("#ranks").get_by_text("8").tap()
    expect(host.locator("#flips span")).to_have_text(["♣8", "♥6", "♥7", "♣9"])
    host.tap("#virtual")
    expect(host.locator("#picker")).to_be_hidden()
    assert not table.do(lambda rig: rig.shown.real_deck)


def test_the_list_of_an_earlier_rounds_flips_stays_fresh(table, open_page):
    host = open_page(table.links[1])
    begin(table, "5H", "6H", "7H", "CJ")
    table.do(lambda rig: (rig.table.apply(Begin(True)), rig.step()))
    for left in (3, 2):
        host.locator("#corrections li").last.get_by_text("Delete").tap()
        expect(host.locator("#corrections li")).to_have_count(left)


def test_the_hosts_form_keeps_what_is_typed_and_shows_what_is_true(table, open_page):
    table.do(lambda rig: (rig.party.set_count(3), rig.party.set_stake("tea")))
    guest, host = map(open_page, table.links)
    begin(table)
    host.fill("#set-stake input", "half a st")
    host.fill("#add input", "Mina")
    host.tap("#add button")
    expect(host.locator("#seats bdi")).to_have_text(["Mina", "Penguin", "Frog"])
    expect(host.locator("#set-stake input")).to_have_value("half a st")
    host.tap("#set-stake button")
    expect(guest.locator("#next-stake")).to_have_text("Next round: half a st (Forfeit)")
    host.route("**/settings", lambda route: route.abort())
    host.tap("#real_deck")
    expect(host.locator("#message")).to_be_visible()
    expect(host.locator("#real_deck")).not_to_be_checked()


def test_a_stream_that_dies_silently_is_noticed(table, open_page):
    guest = open_page("about:blank")
    guest.add_init_script(
        """const Real = EventSource;
        window.EventSource = class extends Real { constructor(url) { super(url); window.stream = this; } };"""
    )
    guest.clock.install()
    guest.goto(table.links[0])
    join(guest, "Mina")
    guest.evaluate("stream.close()")  # which fires no event
    begin(table)
    guest.clock.fast_forward(9000)
    expect(guest.locator("#draw")).to_be_enabled()


def test_a_resting_table_shows_a_stranger_no_name(table, open_page):
    table.do(lambda rig: (rig.party.seat(["Mina", "Joe"]), rig.app.lineup.attract(), rig.step()))
    stranger = open_page(table.links[0])
    expect(stranger.locator("#resting")).to_be_visible()
    assert "Mina" not in stranger.content()


def test_the_port_is_kept_across_restarts(data):
    with running(data, settings=WITH_PHONES) as rig:
        rig.until(lambda: rig.app.links.guest_link)
        link = rig.app.links.guest_link
        rig.reboot()
        rig.until(lambda: rig.app.links.guest_link)
        assert rig.app.links.guest_link == link


@pytest.mark.parametrize(("tables", "own"), [("ko", "en"), ("en", "ko")])
def test_a_guest_switches_their_own_page_alone_and_still_needs_no_scrolling(
    table, open_page, tables, own
):
    your_turn = {"en": "It is your turn!", "ko": "내 차례예요!"}
    stake = {"en": "Buys the coffee", "ko": "커피 쏘기"}
    table.do(
        lambda rig: (
            rig.app.configuration.change(language=tables),
            rig.party.set_count(8),
            rig.party.set_stake(stake[tables]),
        )
    )
    first, second = (open_page(table.links[0]) for _guest in range(2))
    join(first, "이서연")
    second.get_by_text(LANGUAGES[own]).tap()
    expect(second.locator("html")).to_have_attribute("lang", own)
    second.fill("#name", "x" * 30)
    second.tap("#join button")
    expect(second.locator("#message")).to_contain_text("20")
    assert second.inner_text("#message").isascii() == (own == "en")
    join(second, "Joe")
    begin(table, deck="AH KS")
    expect(first.locator("#caption")).to_have_text(your_turn[tables])
    first.tap("#draw")
    second.reload()
    expect(second.locator("#caption")).to_have_text(your_turn[own])
    expect(second.locator("#stake")).to_have_text(stake[own])
    assert ("attacks" in second.inner_text("#reason")) == (own == "en")
    assert_in_view(second, f"own-{own}", "#own-language", "#help", "#draw", "#card img", "#reason")
    assert table.do(lambda _rig: language()) == tables
    begin(table, game="hilo")
    expect(second.locator("h1")).to_have_text("HIGHER OR LOWER" if own == "en" else "하이로우")
    second.get_by_text(LANGUAGES[tables]).tap()
    expect(second.locator("html")).to_have_attribute("lang", tables)


def test_a_phones_language_is_checked_and_goes_with_its_group(table, phone):
    guest = phone(table.links[0], "guest")
    for code, status in (("xx", 400), (3, 400), ("ko", 200)):
        assert guest.post("guest/roulette/language", language=code)[0] == status
    assert list(table.do(lambda rig: rig.app.guests.languages).values()) == ["ko"]
    assert table.do(lambda rig: (rig.party.new_group(), rig.app.guests.languages)[1]) == {}


def test_the_page_rounds_every_chance_as_the_kiosk_does(table, open_page):
    guest = open_page(table.links[0])
    join(guest, "Mina")
    shares = [part / whole for whole in (*range(1, 55), 2000) for part in range(whole + 1)]
    script = "async shares => shares.map((await import('./controls.js')).percent)"
    assert guest.evaluate(script, shares) == list(map(percent, shares))
    begin(table)
    table.do(lambda rig: setattr(rig.game.look, "chances", lambda _shown: [0.1246, 0.8754]))
    guest.tap("#draw")
    expect(guest.locator("#players li").first).to_contain_text("12%")
    table.do(lambda rig: rig.until(lambda: rig.shows("12%")))
