"""A stake is a forfeit or a prize, and every screen says which."""

from dataclasses import replace

import pytest

from pi_table.flipping.moves import Begin, Draw
from pi_table.inputs import Key, Typed
from pi_table.locale import _, set_language
from tests.rig import Stacked, running

in_both_languages = pytest.mark.parametrize("code", ["en", "ko"])


def play_out(rig, name, deck):
    game = rig.app.lineup.open(name)
    game.table.luck = Stacked(deck)
    game.table.apply(Begin(options=game.next_options))
    rig.step()
    while game.playing:
        game.table.apply(Draw())
        rig.step()
    rig.wait(6)
    return game.table.shown


@in_both_languages
@pytest.mark.parametrize(
    ("kind", "verdict", "name"), [("Prize", "WINNER!", "B"), ("Forfeit", "PICKED!", "A")]
)
def test_a_typed_stake_is_asked_about_and_goes_where_it_should(data, code, kind, verdict, name):
    set_language(code)
    with running(data) as rig:
        rig.party.seat(["A", "B"])
        rig.choose(_("Stake"), _("Type your own"))
        rig.give(Typed("42"))
        rig.press()
        assert rig.party.stake == ""
        rig.choose(_(kind))
        rig.reboot()
        assert rig.shows(f"{_(kind)}: 42")
        play_out(rig, "highcard", "2S KD")
        assert rig.shows(f"{_(verdict)} {name} 42")


@in_both_languages
def test_the_list_marks_each_stakes_kind(code):
    set_language(code)
    with running() as rig:
        rig.choose(_("Stake"))
        assert rig.shows(f"🏆 {_('Picks the menu')} {_('Prize')}")
        assert rig.shows(f"💣 {_('Does a dance')} {_('Forfeit')}")


@in_both_languages
@pytest.mark.parametrize(
    ("stake", "endings"),
    [
        ("", ("is picked.", "The highest goes first.", "The first one out is picked.")),
        ("Sings a song", ("is picked.", "The lowest is picked.", "The first one out is picked.")),
        ("Wins the prize", ("wins.", "The highest wins.", "The last one in wins.")),
    ],
)
def test_home_phones_and_the_round_give_the_same_goal(code, stake, endings):
    openings = {
        "roulette": "Whoever flips the colour joker",
        "highcard": "One card each.",
        "hilo": "Call the next card.",
    }
    set_language(code)
    with running() as rig:
        rig.party.set_stake(_(stake))
        for (name, opening), ending in zip(openings.items(), endings, strict=True):
            goal = _(f"{opening} {ending}")
            assert rig.shows(goal)
            assert rig.app.router.board().pages[name].public["goal"] == goal
            rig.app.lineup.open(name).enter()
            rig.step()
            rig.party.set_stake("later", not rig.party.stake_is_reward)
            rig.app.lineup.go_home()
            assert rig.shows(goal)  # of the round that waits
            assert rig.app.router.board().pages[name].public["goal"] == goal
            rig.party.set_stake(_(stake))


@in_both_languages
@pytest.mark.parametrize(
    ("game", "deck"), [("roulette", "CJ"), ("highcard", "KD 2S"), ("hilo", "")]
)
def test_a_prize_is_won_in_the_finale_the_voice_and_the_history(data, code, game, deck):
    set_language(code)
    with running(data) as rig:
        said = []
        rig.app.speaker.announce = lambda _sound, phrases: said.extend(phrases)
        rig.party.seat(["A", "B"])
        rig.party.set_stake("cake", True)
        played = play_out(rig, game, deck)
        name = played.players[played.state.picked]
        assert rig.shows(_("WINNER!")) and not rig.shows(_("PICKED!"))
        assert _("{name} is the winner!", name=name) in said
        rig.navigator.open(rig.app.lineup.open(game).history_screen())
        assert rig.shows(_("stake::{name} won", name=name)) and rig.shows("cake")


@in_both_languages
def test_tonight_keeps_winners_apart_from_losers(data, code):
    set_language(code)
    with running(data) as rig:
        rig.party.seat(["A", "B"])
        rig.party.set_stake("cake", True)
        for _round in range(2):
            play_out(rig, "roulette", "CJ")
        rig.press(Key.NEXT)
        lucky = _("Tonight's luckiest hand")
        assert rig.shows(f"{lucky} A {_('Won in a row')} A 2")
        assert not rig.shows(_("Who owes what"))
        rig.party.set_stake("tea")
        play_out(rig, "roulette", "5H CJ")
        assert rig.shows(f"{_('Times picked in this group')} ×0 ×1")
        rig.press(Key.NEXT)
        unlucky = _("Tonight's unluckiest hand")
        assert rig.shows(f"{unlucky} B {_('Picked in a row')} B 1 {_('Safe in a row')} A 1")
        assert rig.shows(f"{_('Who owes what')} B tea ×1 {_('Who won what')} A cake ×2")


@pytest.mark.parametrize(("first", "then"), [("en", "ko"), ("ko", "en")])
def test_a_stake_from_the_list_and_the_animals_follow_the_language_after_a_restart(
    data, first, then
):
    set_language(first)
    with running(data) as rig:
        rig.party.set_count(2)
        rig.party.set_stake(_("Buys the coffee"))
        play_out(rig, "highcard", "2S KD")
        rig.game.begin_round()
        rig.step()
        set_language(then)
        rig.reboot()
        assert rig.shown.players == (_("Fox"), _("Penguin"))
        assert rig.shows(_("Buys the coffee"))
        rig.app.lineup.go_home()
        rig.choose(_("History"), _("Tonight"))
        assert rig.shows(f"{_('Fox')} {_('Buys the coffee')} ×1")
        rig.press()
        rig.choose(_("History"), _("HIGH CARD"))
        assert rig.shows(_("{name} was picked", name=_("Fox"))) and rig.shows(_("Buys the coffee"))


def test_a_stake_and_a_round_stored_without_their_kind_still_open(data):
    with running(data) as rig:
        rig.party.set_stake("Wins the prize")
        rig.store.keep(stake_is_reward=None)
        played = play_out(rig, "hilo", "")
        record = played.to_record(())
        setup = {key: value for key, value in record.setup.items() if key != "usual_stake"}
        stored = type(played).from_record(replace(record, setup=setup))
        assert (stored.for_reward, stored.translated_stake) == (True, "Wins the prize")


@in_both_languages
def test_the_turning_points_say_whose_chance_it_is(code):
    set_language(code)
    with running() as rig:
        rig.party.seat(["A", "B"])
        rig.game.house_rules.set({"cards": 4})
        play_out(rig, "roulette", "5H CJ")
        rig.until(lambda: not rig.loop._working)
        assert rig.shows(_("The turning points, and {name}'s chance of being picked", name="B"))


def test_a_round_in_which_no_chance_moved_has_no_turning_point():
    with running() as rig:
        rig.game.look.odds.after = lambda _shown, flips: [0.25, 0.25 + flips / 1000, 0.25, 0.25]
        play_out(rig, "roulette", "5H CJ")
        assert rig.shows("Out of the blue!") and not rig.shows("25%")


@in_both_languages
@pytest.mark.parametrize(("deck", "is_tied"), [("10D 10C 3S", True), ("10D BJ CJ", False)])
def test_a_tie_in_high_card_is_explained(code, deck, is_tied):
    set_language(code)
    with running() as rig:
        rig.party.seat(list("ABC"))
        play_out(rig, "highcard", deck)
        note = rig.app.router.board().pages["highcard"].public["round"]["note"]
        assert rig.shows("♠ > ♦ > ♥ > ♣") == ("♠ > ♦ > ♥ > ♣" in note) == is_tied


def test_a_long_row_of_the_history_is_cut_short_and_stays_legible(data):
    with running(data) as rig:
        rig.party.seat([f"Bartholomew Smith {number}" for number in range(16)])
        rig.party.set_stake("tea")
        play_out(rig, "highcard", "")
        rig.navigator.open(rig.app.lineup.open("highcard").history_screen())
        rig.wait(1)
        (row,) = (w for w in rig.frames.painter.written if "was picked" in w.text)
        assert row.cut and row.rect.height >= 16
