import os

from playwright.sync_api import expect

from pi_table.locale import LANGUAGES

MARKUP = "<img src=x onerror=>"


def join(page, name):
    page.fill("#name", name)
    page.tap("#join button")
    expect(page.locator("#join")).to_be_hidden()


def test_two_guests_join_play_reload_and_keep_their_seats(table, open_page, cli):
    table.do(lambda rig: rig.app.configuration.change(language="ko"))
    minsu, jiu, host = (open_page(table.links[role]) for role in (0, 0, 1))
    join(minsu, "민수")
    join(jiu, "지우")
    expect(minsu.locator("#host")).to_be_hidden()
    host.fill("#set-stake input", MARKUP)
    host.tap("#set-stake button")
    expect(jiu.locator("#stake")).to_have_text(MARKUP)
    host.tap("#start")
    expect(jiu.locator("#stake")).to_have_attribute("data-label", "벌칙: ")
    for flips, page in enumerate((minsu, jiu, minsu, minsu, minsu), 1):
        page.reload()
        expect(page.locator("#draw-label")).to_have_text("뽑기")
        expect((jiu if page is minsu else minsu).locator("#draw")).to_be_disabled()
        if flips == 3 and (folder := os.environ.get("SCREENSHOTS")):
            page.screenshot(path=f"{folder}/guest.png", full_page=True)
            host.screenshot(path=f"{folder}/host.png", full_page=True)
        page.tap("#draw")
        expect(page.locator("#flips span")).to_have_count(flips)
    expect(jiu.locator("#caption")).to_have_text("당첨!")
    expect(jiu.locator("#who")).to_have_text("민수")
    assert cli("history", "--json").records[0]["picked"] == "민수"


def test_markup_in_a_name_stays_text_and_an_old_link_says_so(table, open_page):
    guest, host = map(open_page, table.links)
    join(guest, MARKUP)
    expect(host.locator("#seats bdi").first).to_have_text(MARKUP)
    for page in (guest, host):
        assert page.locator("img[src='x']").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    host.locator("#seats li").first.get_by_text("Rename").tap()
    expect(guest.locator("#players li").first).to_have_text("새 이름You")
    table.do(lambda rig: rig.app.links.renew())
    expect(guest.locator("#message")).to_contain_text("Scan the code on the table again")
    expect(guest.locator("#table")).to_be_hidden()


def test_the_host_chooses_among_the_tables_languages(table, open_page):
    host = open_page(table.links[1])
    expect(host.locator("#language option")).to_have_text(list(LANGUAGES.values()))
    expect(host.locator("#language")).to_have_value("en")
    host.select_option("#language", label="한국어")
    expect(host.locator("html")).to_have_attribute("lang", "ko")
