import csv
import shutil

import pytest
from playwright.sync_api import expect

from pi_table.inputs import Key
from tests.rig import Stacked, running

SIXTEEN = [f"Guest {number}" for number in range(1, 17)]


def play(rig):
    while rig.screen != "Result":
        rig.press(then=2)


def test_the_referee_gives_the_ranking_with_the_last_card(cli):
    done = cli(
        "referee", "--game", "highcard", "--players", "A,B,C", "--cards", "KH BJ K♦", "--json"
    )
    assert [(r["card"], r["player"], r["ranking"]) for r in done.records] == [
        ("KH", "A", None),
        ("BJ", "B", None),
        ("KD", "C", ["B", "C", "A"]),
    ]


def test_the_referee_names_a_card_too_many_and_a_player_too_many(cli):
    extra = cli("referee", "--game", "highcard", "--players", "A,B", "--cards", "2H 3H 4H")
    assert (extra.status, extra.out) == (2, "")
    assert "card 3: 4H is one too many" in extra.err
    crowd = cli("play", "--game", "highcard", "--players", ",".join([*SIXTEEN, "Z"]), "--auto")
    assert (crowd.status, "2 to 16 players, not 17" in crowd.err) == (2, True)


def test_sixteen_play_in_the_terminal_and_roulette_says_that_they_are_too_many(cli):
    flips = cli(
        "play", "--game", "highcard", "--players", ",".join(SIXTEEN), "--auto", "--json"
    ).records
    (stored,) = cli("history", "--game", "highcard", "--json").records
    assert sorted(stored["ranking"]) == sorted(SIXTEEN)
    assert stored["ranking"] == flips[-1]["ranking"]
    refused = cli("play", "--auto")
    assert (refused.status, "seats 8, and there are 16" in refused.err) == (2, True)


def test_teams_are_chosen_at_home_shown_and_spoken(data, cli):
    with running(data, game="highcard", deck="2H AS 9C KD 5S") as rig:
        said = []
        rig.app.speaker.announce = lambda _sound, phrases=(): said.append(" ".join(phrases))
        rig.party.seat(list("ABCDE"))
        rig.choose("Mode", "HIGH CARD", "Done", "HIGH CARD")
        play(rig)
        assert rig.shows("Team 1 B D C Team 2 E A")
        assert said[-1] == "5 of spades. The teams are set! Team 1. B. D. C. Team 2. E. A."
    (stored,) = cli("history", "--game", "highcard", "--json").records
    assert stored["teams"] == [["B", "D", "C"], ["E", "A"]]


def test_the_lowest_card_of_an_order_is_picked_only_for_a_stake(data, cli):
    with running(data, game="highcard", deck="9H 2S KD") as rig:
        rig.party.seat(list("ABC"))
        for stake, teams in (("", 0), ("Sings", 2), ("Sings", 0)):
            rig.party.set_stake(stake)
            rig.game.mode.set(teams)
            rig.game.begin_round()
            rig.step()
            play(rig)
        assert rig.shows("PICKED! B Sings")
        on_phones = rig.app.router.board().pages["highcard"].public["round"]
        assert (on_phones["outcome"]["headline"], on_phones["stake"]) == ("B", "Sings")
        rig.reboot()
        assert [(pick.name, pick.stake) for pick in rig.app.lineup.picks()] == [("B", "Sings")]
    stored = cli("history", "--game", "highcard", "--json").records
    assert sorted((r["round"], r["picked"]) for r in stored) == [(1, None), (2, None), (3, "B")]


def test_a_round_for_roulettes_seats_leaves_the_stake_to_roulette():
    with running() as rig:
        rig.party.set_count(9)
        rig.party.set_stake("Sings")
        rig.choose("ONE CARD ROULETTE", "HIGH CARD")
        play(rig)
        assert (rig.shows("Sings"), rig.app.lineup.picks()) == (False, [])


def test_one_press_still_starts_roulette_and_too_large_a_party_is_told_why_not():
    with running() as rig:
        rig.party.seat(SIXTEEN[:9])
        rig.press()
        assert (rig.screen, rig.shows("seats 8, and you are 9")) == ("Ask", True)
        rig.press(Key.BACK)
        rig.party.remove("Guest 9")
        rig.press()
        assert (rig.screen, rig.app.lineup.on_table) == ("Play", "roulette")


def test_a_misread_card_is_corrected_after_the_result():
    with running(game="highcard") as rig:
        rig.party.seat(["A", "B"])
        rig.choose("Deck", "HIGH CARD")
        rig.sight("9H")
        rig.sight("6S")
        rig.wait(5)
        rig.wait(5)
        assert (rig.screen, rig.shown.result) == ("Result", ["A", "B"])
        rig.press(Key.NEXT)
        rig.choose("It was another card", "9", "♠9")
        assert rig.shows("It would be: B → A")
        rig.choose("Change the result")
        assert (rig.screen, rig.cards, rig.shown.result) == ("Result", "9H 9S", ["B", "A"])


def test_a_round_from_real_photos(shared, data, tmp_path, cli):
    with (shared / "photos/labels.csv").open() as labels:
        singles = [row for row in csv.DictReader(labels) if row["scene"] == "single"]
    files = {row["cards"]: row["file"] for row in singles if row["source"] == "edje"}
    cards = sorted(files)[::-1][:4]
    (folder := tmp_path / "photos").mkdir()
    for number, card in enumerate(cards):
        shutil.copy(shared / "photos" / files[card], folder / f"{number}.jpg")
    with running(data, game="highcard", camera=str(folder), real_time=True) as rig:
        rig.party.seat(list("ABCD"))
        rig.choose("HIGH CARD")
        rig.until(lambda: rig.screen == "Result")
    (stored,) = cli("history", "--game", "highcard", "--json").records
    typed = cli(
        "referee",
        "--game",
        "highcard",
        "--players",
        "A,B,C,D",
        "--cards",
        " ".join(cards),
        "--json",
    )
    assert (stored["deck"], stored["cards"]) == ("real", cards)
    assert stored["ranking"] == typed.records[-1]["ranking"]


def test_the_host_starts_it_and_a_guests_page_follows(table, open_page):
    table.do(lambda rig: setattr(rig.app.lineup.open("highcard").table, "luck", Stacked("5H KS")))
    guest, host = map(open_page, table.links)
    for page, name in ((guest, "Mina"), (host, "Joe")):
        page.fill("#name", name)
        page.tap("#join button")
        expect(page.locator("#join")).to_be_hidden()
    host.get_by_role("link", name="HIGH CARD").tap()
    expect(host.locator("h1")).to_have_text("HIGH CARD")
    host.tap("#start")
    expect(guest.locator("h1")).to_have_text("HIGH CARD")
    for page in (guest, host):
        expect(page.locator("#draw")).to_be_enabled()
        page.tap("#draw")
    expect(guest.locator("#players li")).to_have_text(["Joe♠K#1", "MinaYou♥5#2"])


def test_a_reward_goes_to_the_highest_card_in_any_language(data, cli):
    with running(data, game="highcard", deck="9H 2S KD") as rig:
        rig.party.seat(list("ABC"))
        rig.party.set_stake("Wins the prize")
        rig.choose("한국어")
        rig.game.begin_round()
        rig.step()
        rig.press(then=2)
        rig.reboot()
        play(rig)
        assert rig.shown.picked == "C"
        rig.reboot()
        assert [pick.name for pick in rig.app.lineup.picks()] == ["C"]
    assert [r["picked"] for r in cli("history", "--game", "highcard", "--json").records] == ["C"]


@pytest.mark.parametrize("count", [2, 6, 7, 16])
def test_no_face_card_or_name_lies_on_another(count):
    with running(game="highcard") as rig:
        rig.party.seat([f"Bartholomew Smith {number}" for number in range(count)])
        rig.choose("HIGH CARD")
        play(rig)
        rig.wait(5)
        painter, pictures = rig.frames.painter, []
        place = painter.place
        painter.place = lambda *what: pictures.append(place(*what))
        rig.frames.compose(rig.now)
        assert len(pictures) == 2 * count
        for number, picture in enumerate(pictures):
            others = [*pictures[:number], *(written.rect for written in painter.written)]
            assert picture.collidelist(others) < 0
