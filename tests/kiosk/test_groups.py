"""Walking up, coming and going, and leaving the table to the next group."""

import pytest

from pi_table.flipping.moves import Begin, Draw
from pi_table.games.onepiece.screens.lesson import begin_lesson
from pi_table.inputs import Key, Typed
from pi_table.locale import language
from pi_table.storage.settings import load_settings
from tests.rig import running


def leave_alone(rig):
    rig.wait(121)
    rig.wait(1)
    assert rig.screen == "Attract"


@pytest.mark.parametrize("was_used", [False, True])
def test_five_guests_make_their_first_flip_within_eight_presses(was_used):
    with running(players=["Old", "Gone"] if was_used else None) as rig:
        leave_alone(rig)
        keys = [Key.NEXT] if was_used else []
        keys += [Key.CONFIRM, Key.NEXT, *[Key.CONFIRM] * 4]
        for key in keys:
            rig.press(key, then=0.5)
        animals = rig.party.animals(rig.shown.players)
        assert (len(keys) <= 8, len(rig.shown.flips)) == (True, 1)
        assert len({animal.colour for animal in animals}) == len(set(rig.shown.players)) == 5


def test_going_on_returns_to_the_round_and_the_attract_mode_names_nobody():
    with running(deck="5H", players=["Mina", "Joe"]) as rig:
        rig.press()
        rig.press(Key.BACK)
        leave_alone(rig)
        shown = set()
        for _look in range(16):
            rig.wait(3)
            shown |= set(rig.words)
        assert {"ONE CARD ROULETTE", "PICKED!", "Go on", "New group"} <= shown
        assert not any("Mina" in words for words in shown)
        rig.press()
        assert (rig.screen, rig.cards) == ("Play", "5H")


def test_a_new_group_gets_a_clean_table_and_only_the_operator_sees_the_last(data):
    with running(data, deck="CJ", players=["Mina", "Joe"]) as rig:
        rig.press(then=3)
        begin_lesson(rig.app.lineup.open("onepiece"))
        rig.step()
        rig.app.lineup.go_home()
        rig.party.set_stake("coffee")
        rig.game.house_rules.set({"cards": 20})
        rig.game.switch_mode()
        rig.choose("Sound", "한국어")
        rig.table.apply(Begin())
        rig.step()
        leave_alone(rig)
        rig.press(Key.NEXT)
        rig.press()
        rig.press()
        rig.reboot(players=None)
        assert (rig.screen, language(), rig.app.mute.is_on, rig.party.stake) == (
            "Home",
            "en",
            False,
            "",
        )
        assert rig.game.next_options == {"ranked": None, "house_rules": {}}
        assert (rig.app.lineup.has_a_round_waiting, rig.app.lineup.picks()) == (False, [])
        assert rig.party.recent_names == []
        rig.choose("History", "ONE CARD ROULETTE")
        assert rig.shows("No rounds yet.")
        rig.press(Key.MENU)
        rig.choose("Every group's history", "ONE CARD ROULETTE")
        assert rig.shows("Mina was picked")


def test_long_after_a_group_has_finished_the_big_button_starts_a_new_one():
    with running() as rig:
        rig.party.seat(["Mina", "Joe"])
        leave_alone(rig)
        rig.wait(900)
        assert rig.shows("The 2 who played 17 min ago")
        rig.press()
        assert (rig.screen, rig.party.named) == ("HowMany", [])


def test_a_guests_language_renames_the_animals_and_is_not_saved(data):
    with running(data) as rig:
        rig.party.set_count(2)
        rig.party.add("Mina")
        rig.party.set_stake("Sings a song")
        rig.choose("한국어")
        assert (rig.party.players, rig.party.stake) == (["Mina", "펭귄"], "노래 한 곡")
        assert load_settings(data / "settings.toml").language == "auto"


def test_a_name_replaces_an_animal_who_keeps_their_face_and_their_tally():
    with running(deck="CJ") as rig:
        rig.party.set_count(3)
        rig.press(then=3)
        rig.press(then=3)
        rig.wait(3)
        rig.press(Key.PREVIOUS)
        rig.choose("Add a player")
        rig.give(Typed("Mina"))
        rig.navigator.top._done()
        assert rig.party.players == ["Mina", "Penguin", "Frog"]
        assert [
            (pick.name, rig.party.seats[pick.name].animal) for pick in rig.app.lineup.picks()
        ] == [("Mina", "fox")]


def test_a_finished_round_keeps_its_faces_when_the_names_change():
    with running(deck="5H CJ") as rig:
        rig.party.set_count(3)
        for _press in range(3):
            rig.press(then=3)
        rig.party.rename("Fox", "Mina")
        rig.app.configuration.lend_next_language()
        on_phones = rig.app.router.board().pages["roulette"].public["round"]
        assert (on_phones["picked"], on_phones["animals"]) == (
            "펭귄",
            ["fox", "penguin", "frog"],
        )


def test_a_leaver_goes_at_once_and_their_stack_passes_on(data):
    with running(data, deck="AH 9C CJ", players=list("ABCD")) as rig:
        rig.press()
        rig.party.remove("B")
        rig.step()
        assert (rig.shown.in_turn, rig.shown.state.owed, rig.shown.state.attack) == ("C", 3, "AH")
        rig.press()
        rig.party.remove("C")
        rig.reboot()
        assert (rig.shown.in_turn, rig.shown.state.owed) == ("D", 2)
        rig.until(lambda: not rig.loop._working)
        assert rig.game.look.chances(rig.shown)[1:3] == [0, 0]
        rig.party.remove("D")
        rig.wait(1)
        assert (rig.screen, rig.shown.status, rig.shown.picked) == ("Home", "abandoned", None)


def test_a_latecomer_is_shown_as_waiting():
    with running(players=["A", "B"]) as rig:
        rig.app.guests.join("phone", "Late", 16)
        rig.step()
        assert rig.shows("Next round: Late")


def test_too_large_a_party_plays_high_card_for_the_seats():
    with running(game="highcard", deck="2C AS 3C KS 4C 5C 6C 7C 8C 9C") as rig:
        rig.party.seat(list("ABCDEFGHIJ"))
        rig.press()
        assert rig.shows("seats 8, and you are 10")
        while not rig.shows("On to ONE CARD ROULETTE"):
            rig.press(then=3)
            rig.wait(3)
        rig.press()
        rig.choose("Seat the lowest 8")
        assert rig.app.lineup.current.table.shown.players == tuple("ACEFGHIJ")


def test_the_wrap_up_says_who_owes_what(data):
    with running(data, deck="CJ") as rig:
        rig.party.seat(["A", "B"])
        for stake in ("coffee", "coffee", "song"):
            rig.party.set_stake(stake)
            rig.table.apply(Begin())
            rig.table.apply(Draw())
        rig.step()
        rig.app.lineup.go_home()
        rig.choose("History", "Tonight")
        assert rig.shows("unluckiest hand A Picked in a row A 3 Safe in a row B 3")
        assert rig.shows("A coffee ×2 · song ×1")


def test_the_operators_stakes_and_name_reach_the_wheel_and_the_home_screen():
    with running() as rig:
        rig.press(Key.MENU)
        rig.choose("Name and stakes")
        for label, text in (("name", "Moonlight"), ("Add a stake", "tea"), ("Add a stake", "pie")):
            rig.choose(label)
            rig.give(Typed(text))
            rig.navigator.top._done()
            if label == "Add a stake":
                rig.choose("Prize" if text == "pie" else "Forfeit")
        rig.press(Key.MENU)
        assert rig.shows("Moonlight")
        rig.choose("Stake", "Spin the wheel")
        assert rig.party.stake == ""
        rig.wait(4)
        drawn = [("tea", False), ("pie", True)][rig.navigator.top.drawn]
        assert (rig.party.stake, rig.party.stake_is_reward) == drawn
        assert rig.shows("tea Forfeit") and rig.shows("pie Prize")


def test_with_no_pin_pressing_about_erases_nothing(data):
    with running(data, deck="CJ", players=["A", "B"]) as rig:
        rig.press(then=3)
        rig.press(Key.MENU)
        for keys in ([Key.CONFIRM], [Key.NEXT, Key.CONFIRM], [Key.PREVIOUS, Key.CONFIRM]):
            rig.choose("Erase the history")
            for key in keys * 2:
                if rig.screen == "CopyTheNumber":
                    rig.press(key)
            if rig.screen == "CopyTheNumber":
                rig.press(Key.BACK)
        assert len(rig.table.recent(9)) == 1


def test_no_small_button_mutes_unseen_and_a_toast_covers_no_choice():
    with running(players=["A", "B"]) as rig:
        rig.press(Key.PREVIOUS)
        rig.app.lineup.go_home()
        rig.press(Key.BACK)
        assert not rig.app.mute.is_on
        rig.choose("Sound", "Deck")
        assert rig.shows("🔇")
        rig.game.begin_round()
        rig.wait(6)
        rig.press()
        rig.navigator.toast("A notice")
        assert (rig.screen, rig.shows("A notice")) == ("CardPicker", True)
        painter = rig.frames.painter
        toast = painter.rect(rig.navigator.top.toast_box)
        assert toast.collidelist([rect for rect, _action in painter.hits]) == -1
