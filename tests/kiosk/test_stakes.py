"""A stake is a forfeit or a prize, and every screen says which."""

from dataclasses import replace

import pygame
import pytest

from pi_table.flipping.moves import Begin, Draw
from pi_table.inputs import Key, Typed
from pi_table.locale import _, set_language
from pi_table.ui.theme import GOLD, GREEN, MUTED, RED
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
        assert rig.shows(f"{unlucky} B")
        assert not rig.shows(_("Picked in a row")) and not rig.shows(_("Safe in a row"))
        assert rig.shows({"en": "Tonight · 1 pick · 2 wins", "ko": "당첨 1번 · 우승 2번"}[code])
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
        rig.choose(_("HIGH CARD"))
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


def shows_colour(rig, colour, text):
    """Whether there is any of it where that is written."""
    assert text in rig.words
    painter = rig.frames.painter
    painter.finish()
    area = painter.surface.subsurface(next(w.rect for w in painter.written if w.text == text))
    return pygame.mask.from_threshold(area, colour, (12, 12, 12)).count() > 0


@in_both_languages
def test_roulettes_result_counts_every_game_and_its_history_says_what_it_counts(data, code):
    set_language(code)
    with running(data) as rig:
        rig.party.seat(["A", "B"])
        rig.party.set_stake("cake", True)
        play_out(rig, "highcard", "2S KD")
        play_out(rig, "roulette", "CJ")
        assert rig.shows(f"{_('Wins in this group')} ×1 ×1")
        rig.party.set_stake("tea")
        play_out(rig, "highcard", "2S KD")
        play_out(rig, "roulette", "CJ")
        assert rig.shows(f"{_('Times picked in this group')} ×2 ×0")
        rig.navigator.open(rig.game.history_screen())
        heading = _("This group's roulette: 💣 picked, 🏆 won")
        assert rig.shows(f"{heading} A 💣1 🏆1 {_('Biggest stack survived')}")


@in_both_languages
@pytest.mark.parametrize("is_reward", [False, True])
def test_roulette_calls_the_joker_bad_for_a_forfeit_alone(code, is_reward):
    set_language(code)
    with running(deck="5H 2S 9D 4C AH 9C 4D") as rig:
        told = []
        rig.app.speaker.announce = lambda _sound, phrases: told.extend(phrases)
        rig.party.seat(["A", "B"])
        rig.party.set_stake("42", is_reward)
        rig.press(then=3)
        for _flip in range(7):
            rig.press(then=3)
            told += rig.words
        told.append(repr(rig.game.look.rules_pages(rig.game.terms)))
        bad = [
            _("{name} is safe", name="A"),
            _("{name} survives all {penalty} cards", name="A", penalty=2),
            _("Watch out, {name}!", name="A"),
            _("Penalty card {paid} of {penalty}: no effect", paid=2, penalty=3),
            *map(_, ("Penalty", "Picked!")),
        ]
        assert [words for words in bad if words in " ".join(told)] == ([] if is_reward else bad)
        assert rig.shows(_("The colour joker wins the prize!")) == is_reward


@pytest.mark.parametrize(
    ("is_reward", "rising", "falling"), [(False, RED, GREEN), (True, GREEN, MUTED)]
)
def test_a_turning_point_is_coloured_by_what_is_at_stake(is_reward, rising, falling):
    with running() as rig:
        rig.party.set_stake("42", is_reward)
        rig.game.look.odds.after = lambda _shown, flips: [(0.2, 0.4, 0.3, 1)[flips]] * 4
        play_out(rig, "roulette", "5H 6H CJ")
        assert shows_colour(rig, rising, "20% → 40%") and shows_colour(rig, falling, "40% → 30%")


@in_both_languages
def test_high_card_for_a_forfeit_points_at_the_lowest(code):
    set_language(code)
    with running(game="highcard", deck="5D 9S") as rig:
        rig.party.seat(list("ABC"))
        assert rig.shows(f"{_('START')} · {_('Order')}")
        rig.party.set_stake("tea")
        assert not rig.shows(_("Order"))
        rig.choose(_("HIGH CARD"))
        rig.press()
        rig.press()
        assert rig.shows(_("Lowest so far: {name}", name="A"))
        assert shows_colour(rig, RED, _("#{number}", number=2))
        assert not shows_colour(rig, GOLD, _("#{number}", number=1))


@in_both_languages
def test_typed_stakes_stay_on_the_groups_list_and_the_present_one_is_ticked(data, code):
    def ticked():
        return [choice.label for choice in rig.navigator.top.choices() if choice.ticked]

    set_language(code)
    with running(data) as rig:
        rig.party.set_stake("cake", True)
        rig.party.set_stake(_("Sings a song"))
        rig.reboot()
        rig.choose(_("Stake"))
        assert ticked() == [_("Sings a song")] and rig.words.count("✓") == 1
        rig.choose("cake", _("Stake"))
        assert ticked() == ["cake"] and rig.party.stake_is_reward
        rig.store.keep(typed_stakes={})  # as an earlier version left it
        assert ticked() == ["cake"]
        for number in range(9):
            rig.party.set_stake(f"tea {number}")
        assert sum("tea" in words for words in rig.words) == 4
        rig.party.new_group()
        rig.choose(_("Stake"))
        assert ticked() == [_("No stake")] and not rig.shows("tea")


@in_both_languages
def test_higher_or_lower_for_a_prize_shows_the_call_that_ended_it(code):
    set_language(code)
    with running() as rig:
        rig.party.seat(["A", "B"])
        rig.party.set_stake("cake", True)
        rig.app.lineup.open("hilo").mode.set(1)
        play_out(rig, "hilo", "2H 2S")
        assert rig.shows(f"{_('WINNER!')} A") and rig.shows(f"✗ {_('Higher')} B")


@in_both_languages
def test_play_again_names_a_stake_that_has_changed(code):
    set_language(code)
    with running() as rig:
        rig.party.set_stake("cake", True)
        play_out(rig, "roulette", "CJ")
        assert _("Play again") in rig.words
        rig.party.set_stake("cake", False)
        assert f"{_('Play again')} · {_('Forfeit')}: cake" in rig.words
        rig.party.set_stake("")
        assert f"{_('Play again')} · {_('No stake')}" in rig.words


@in_both_languages
def test_back_from_a_history_leads_to_the_choice_of_histories(code):
    set_language(code)
    with running() as rig:
        rig.choose(_("History"))
        for label in ("HIGH CARD", "Tonight"):
            rig.choose(_(label))
            rig.press(Key.BACK)
            assert rig.navigator.top.title() == _("History") and rig.shows(_("Tonight"))
        rig.press(Key.BACK)
        assert rig.screen == "Home"
