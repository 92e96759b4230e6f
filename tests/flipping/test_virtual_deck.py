import pytest

from pi_table.flipping.corrections import Correction
from pi_table.flipping.moves import FlipReal, GoVirtual
from pi_table.games.roulette.screens.scene import Scene
from pi_table.inputs import Key, Tap, Typed
from tests.rig import running

ABC = ["A", "B", "C"]


def test_the_big_button_alone_plays_a_round_and_a_rematch(cli, data):
    with running(data, deck="AH 7D CJ") as rig:
        rig.press(then=3)
        assert rig.shows("Turn order: Fox → Penguin → Frog → Rabbit")
        rig.press()
        assert rig.shows("Under attack Penguin")
        rig.press()
        assert rig.shows("2 more!")
        rig.press(then=5)
        assert rig.shows("PICKED! Penguin")
        rig.press()
        assert (rig.screen, rig.shown.seq, rig.cards) == ("Play", 2, "")
    assert [played["picked"] for played in cli("history", "--json").records] == ["Penguin", None]


def test_mashing_flips_one_card(data):
    with running(data, deck="5H 6H", players=ABC) as rig:
        for _ in range(20):
            rig.press(then=0.1)
        assert rig.cards == "5H"


def test_a_press_in_an_animation_only_finishes_it():
    with running(deck="AH 7D", players=ABC) as rig:
        rig.press(then=0.3)
        rig.press(then=0.2)
        assert (rig.cards, rig.navigator.top.animating) == ("AH", False)
        rig.press(then=0.3)  # 200 ms after the last is still too soon
        assert rig.cards == "AH"
        rig.press()
        assert rig.cards == "AH 7D"


def test_the_result_ignores_presses_for_two_seconds():
    with running(deck="CJ", players=ABC) as rig:
        rig.press(then=0.3)
        for _ in range(7):
            rig.press(then=0.3)
        assert (rig.screen, rig.shown.seq) == ("Result", 1)


def test_a_restart_resumes_and_offers_a_new_round(cli, data):
    with running(data, deck="5H 6H 7H", players=ABC) as rig:
        rig.press()
        rig.reboot(players=["X", "Y"])
        assert (rig.shown.players, rig.shows("New round instead")) == (tuple(ABC), True)
        rig.press()
        assert rig.cards == "5H 6H"
        rig.reboot()
        rig.press(Key.NEXT)
        rig.choose("New round")
    assert [played["status"] for played in cli("history", "--json").records] == [
        "abandoned",
        "unfinished",
    ]


def test_a_result_that_nobody_saw_is_shown_after_a_restart(data):
    with running(data, deck="CJ", players=ABC) as rig:
        rig.press(then=0)
        rig.reboot(players=None)
        assert rig.shows("PICKED! A")
        rig.wait(10)
        rig.reboot()
        assert rig.screen == "Home"


def test_a_virtual_flip_cannot_be_named_or_corrected():
    with running(deck="5H", players=ABC) as rig:
        rig.press()
        table = rig.table
        assert table.correctable() is None
        for move in (FlipReal("CJ"), Correction(rig.shown, ()), GoVirtual()):
            with pytest.raises(RuntimeError):
                table.apply(move)


def test_a_screen_that_fails_once_loses_nothing(data, monkeypatch):
    draw, failures = Scene.draw, [ValueError("a bug")]

    def flaky(scene, painter):
        if scene.shown.flips and failures:
            raise failures.pop()
        draw(scene, painter)

    monkeypatch.setattr(Scene, "draw", flaky)
    with running(data, deck="5H 6H", players=ABC) as rig:
        rig.press()
        assert rig.crashes.pop() == "Play"
        rig.press()
        assert rig.cards == "5H 6H"


def test_a_round_that_crashes_three_resumes_is_set_aside(cli, data, monkeypatch):
    with running(data, deck="5H", players=ABC) as rig:
        rig.press()
        monkeypatch.setattr(Scene, "draw", lambda *_: 1 / 0)
        rig.wait(3)
        assert (rig.screen, len(rig.crashes)) == ("Home", 4)
        rig.crashes.clear()
    (played,) = cli("history", "--json").records
    assert (played["status"], played["cards"]) == ("set aside", ["5H"])


def test_only_fatal_errors_count_against_a_round_across_restarts(data):
    with running(data, players=ABC) as rig:
        for _ in range(5):
            rig.reboot(players=None)
        for _ in range(4):
            assert rig.screen == "Play"
            (data / "fatal.log").write_text("Fatal Python error: Segmentation fault")
            rig.reboot()
        assert rig.screen == "Home"


def test_turn_order_survives_restarts_within_and_between_rounds(data):
    with running(data) as rig:
        rig.party.seat(["A", "B", "C", "D"])
        rig.choose("Mode", "ONE CARD ROULETTE", "Done", "ONE CARD ROULETTE")
        while rig.screen != "Result" or rig.shown.ranking_goes_on:
            before = rig.shown
            rig.reboot()
            assert rig.shown == before
            rig.press(then=9)
        assert rig.table.recent(9) == [rig.shown]
        picks = [rig.shown.players[flip.seat] for flip in rig.shown.flips if flip.card == "CJ"]
        assert len(picks) == 3
        assert rig.shown.ranking == [*picks, *set("ABCD") - set(picks)]
        assert rig.shows(" ".join(f"{n} {name}" for n, name in enumerate(rig.shown.ranking, 1)))


def test_the_attract_mode_stores_nothing_and_yields(cli, data):
    with running(data) as rig:
        rig.wait(125)
        assert rig.screen == "Attract"
        for _ in range(12):
            rig.wait(4)
        rig.press()
        assert rig.screen == "HowMany"
    assert cli("history", "--json").records == []


def test_touch_draws_from_the_deck():
    with running(deck="5H", players=ABC) as rig:
        rig.give(Tap(rig.frames.painter.pixel((545, 450)), rig.now))
        assert rig.cards == "5H"


def test_live_odds_follow_the_round():
    with running(deck="BJ 5H", players=["A", "B"]) as rig:
        rig.press()
        rig.press()
        rig.until(lambda: not rig.loop._working)
        a, b = rig.game.look.odds.after(rig.shown, 2)
        assert b > a + 0.08  # B still owes six cards
        assert rig.shows(f"{b:.0%}")


def test_the_pin_guards_the_menu_and_guessing_is_slowed(data):
    with running(data) as rig:
        rig.app.configuration.change(operator_pin="2468")
        rig.press(Key.MENU)
        for guess in ("1111",) * 5 + ("2468",):
            rig.give(Typed(guess))
        assert rig.screen == "Pin"
        rig.wait(61)
        rig.choose(*"2468")
        rig.choose("Problem report", "Save on the table")
        report = (data / "problem-report.txt").read_text()
        assert "storage" in report
        assert "2468" not in report


def test_the_guide_shows_once_on_a_new_appliance(data):
    with running(data, service=True) as rig:
        rig.choose("English")
        for key in (Key.MENU, Key.BACK, Key.CONFIRM):
            rig.press(key)
        assert rig.words.count("✓") == 3
        rig.press()
        rig.choose("Go on", "Go on", "Done")
        rig.reboot()
        assert rig.screen == "Home"
