"""ONE PIECE on the kiosk's touch screen."""

import pygame
import pytest

from pi_table.games.onepiece.choices.spots import TABLE, Spot, SpotKind, card_spot
from pi_table.games.onepiece.screens.play import GLIDE
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Play
from pi_table.inputs import Drop, Key, Tap
from tests.engine.onepiece.table import card, rested
from tests.games.onepiece.duel import Buttons
from tests.games.onepiece.fingers import Fingers
from tests.games.onepiece.positions import lay_out, practice
from tests.rig import running


@pytest.fixture
def f():
    with running() as rig:
        yield Fingers(rig)


def spot_of(f, name):
    (uid,) = (uid for uid, seen in f.match.view(0).cards().items() if seen.card.name == name)
    return card_spot(uid)


def test_a_whole_game_by_touch_with_every_tap_doubled_is_the_game_that_the_buttons_play():
    games = []
    for player in (Buttons, lambda rig: Fingers(rig, doubled=True)):
        with running(size=(320, 180)) as rig:
            b = player(rig)
            if isinstance(b, Fingers):
                rig.choose("ONE PIECE")
                for label in ("Play the bot", "START"):
                    b.tap(label)
            else:
                b.unseen().start(Mode.BOT)
            b.play_out()
            games.append((b.match.revision, b.match.view(0), b.match.log))
    assert games[0] == games[1]
    assert b.presses == 0 and b.match.outcome.reason == "damage"


@pytest.mark.parametrize(("spare", "taps"), [(0, 6), (2, 7)])
def test_an_ordinary_turn_takes_six_taps_and_one_more_to_waste_don(f, spare, taps):
    lay_out(f.rig, {"hand": practice(2, 5), "don": 3 + spare}, {"field": [rested(*practice(25))]})
    for target in (spot_of(f, "Deckhand Pip"), "Play this card", spot_of(f, "Captain Ember"), "+2"):
        f.tap(target)
    f.tap(spot_of(f, "Keeper Marina"))
    f.play_until(lambda: f.match.deciding == 0)
    f.pause()
    f.tap("End the turn")
    if spare:
        assert f.rig.shows("End with 2 DON!! unused?") and f.rig.shows("played: Rigger Wren")
        f.tap("End the turn")
    assert (f.taps, f.side(0).leader.power - 5000, len(f.side(1).life)) == (taps, 0, 2)
    assert (f.match.position.active, f.side(0).leader.don, len(f.side(0).characters)) == (1, 2, 1)


def test_cards_and_don_are_dragged(f):
    other = {"field": [*practice(16), rested(*practice(22))], "hand": practice(20)}
    lay_out(f.rig, {"hand": practice(12), "don": 5}, other)
    f.drag(spot_of(f, "Broadside!"), TABLE)
    f.drag(spot_of(f, "Lamp Boy Finn"), TABLE)
    f.drag(Spot(SpotKind.DON, 0, 3), spot_of(f, "Captain Ember"))
    f.drag(spot_of(f, "Captain Ember"), spot_of(f, "Diver Coral"))
    assert [seen.card.name for seen in f.side(1).trash] == ["Lamp Boy Finn"]
    assert f.rig.shows("9000 → 7000") and f.rig.shows("attack Diver Coral with Captain Ember")


def test_don_that_are_kept_for_a_counter_event_bring_no_warning(f):
    lay_out(f.rig, {"hand": practice(2, 13), "don": 1})
    f.tap("End the turn")
    assert f.match.position.active == 1


@pytest.mark.parametrize(
    ("start", "end", "reason"),
    [
        ("First Mate Blaze", "Lamp Boy Finn", "7 needed, 2 active"),
        ("Captain Ember", "Lamp Boy Finn", "Only the Leader or a rested Character"),
        ("Captain Ember", TABLE, "To attack, drop it on a card"),
        ("Rigger Wren", "Keeper Marina", "rested"),
        (Spot(SpotKind.DON, 0, 2), "Keeper Marina", "to your Leader or one of your Characters"),
        ("Lamp Boy Finn", "Captain Ember", "cannot be used now"),
    ],
)
def test_a_drag_that_leads_nowhere_says_why(f, start, end, reason):
    own = {"hand": practice(11), "field": [rested(*practice(5))], "don": 2}
    lay_out(f.rig, own, {"field": practice(16)})
    places = [f.place_of(spot_of(f, at) if isinstance(at, str) else at) for at in (start, end)]
    f.rig.give(Tap(places[0], f.rig.now))
    assert not any(reason in w.text and w.rect.left < 570 for w in f.painter.written)
    f.rig.give(Drop(places[1]))
    assert any(reason in w.text and w.rect.left < 570 for w in f.painter.written)
    assert f.match.revision == 0


def test_the_outlines_that_are_on_the_board_are_explained(f):
    lay_out(f.rig, {"hand": practice(2)})
    assert f.rig.shows("Can be chosen") and not f.rig.shows("In use")
    f.tap(spot_of(f, "Captain Ember"))
    assert f.rig.shows("In use") and not f.rig.shows("In battle")


def test_the_key_to_the_outlines_lies_under_no_button(f):
    lay_out(f.rig, {"hand": practice(11)}, {"field": practice(16, 17)})
    f.drag(spot_of(f, "First Mate Blaze"), TABLE)
    (last,) = (w.rect for w in f.painter.written if w.text == "Pointed at")
    assert last.collidelist([rect for rect, _action in f.painter.hits]) == -1


def test_both_lines_of_a_button_lie_inside_it(f):
    lay_out(f.rig, {"hand": practice(2)})
    f.tap(spot_of(f, "Deckhand Pip"))
    (button,) = (rect for rect, _action in f.painter.hits if rect.center == f.place_of(0))
    lines = [w.rect for w in f.painter.written if w.rect.colliderect(button)]
    assert len(lines) == 2 and button.contains(lines[0].union(lines[1]))


def test_a_finger_on_the_glass_drags_a_card_onto_the_field(f):
    lay_out(f.rig, {"hand": practice(2)})
    path = {
        pygame.FINGERDOWN: f.place_of(spot_of(f, "Deckhand Pip")),
        pygame.FINGERMOTION: (300, 300),
        pygame.FINGERUP: (300, 250),
    }
    for kind, (x, y) in path.items():
        assert not f.side(0).characters
        pygame.event.post(pygame.Event(kind, touch_id=7, finger_id=0, x=x / 799, y=y / 479))
        f.pause(0.1)
    assert len(f.side(0).characters) == 1


def test_a_card_that_cannot_be_used_says_why_in_figures(f):
    needy = card("[DON!! x2] [Activate: Main] Draw 1 card.", name="Needy")
    lay_out(f.rig, {"hand": practice(11), "field": [needy], "don": 1})
    f.tap(spot_of(f, "First Mate Blaze"))
    assert f.rig.shows("7 needed, 1 active")
    f.tap("Play this card")
    f.tap(spot_of(f, "Needy"))
    assert f.rig.shows("2 needed, 0 given") and f.match.revision == 0


def test_the_main_phases_rows_stay_where_they_are(f):
    lay_out(f.rig, {"hand": practice(2), "don": 2})
    rows = list(f.labels)
    places = [f.place_of(row) for row in range(len(rows))]
    b = Buttons(f.rig)
    for labels in (["Play a card", "Deckhand Pip"], ["Give DON!!", "Captain Ember"]):
        b.choose(*labels)
        assert (f.labels, [f.place_of(row) for row in range(len(rows))]) == (rows, places)
    stops = set()
    for _row in rows:
        b.press(Key.NEXT)
        stops.add(f.chooser.focused.label)
    assert stops == set(rows) - {"Play a card", "Give DON!!"}


def test_a_played_card_glides_from_the_hand_with_its_name(f):
    lay_out(f.rig, {"hand": practice(25)})
    f.tap(spot_of(f, "Old Whale"))
    f.rig.give(Tap(f.place_of("Play this card"), f.rig.now))
    heights = []
    for _frame in range(3):
        on_board = (w.rect for w in f.painter.written if w.text == "Old Whale")
        heights.append(next(on_board).centery)
        f.pause(GLIDE / 2)
    assert heights[0] > heights[1] > heights[2] and not f.painter.moving


def test_a_card_being_read_stays_open_while_the_players_move(f):
    position = lay_out(f.rig, mode=Mode.PHONES)
    f.tap("Marina")
    f.game.table.apply(Play(position.prompt.options[-1]))
    f.pause(2)
    assert f.match.position.active == 1 and f.rig.shows("Lighthouse Watch / Wisdom")


def test_a_card_being_read_has_its_own_keywords_explained(f):
    wary = card(
        "[Rush]\n[When Attacking] Your opponent cannot activate [Blocker] during this battle.",
        name="Wary",
    )
    lay_out(f.rig, b={"field": [wary]})
    f.tap("Wary")
    assert f.rig.shows("It can attack on the turn") and not f.rig.shows("When another of your")


def test_quick_taps_on_life_each_count():
    with running() as rig:
        f = Fingers(rig)
        f.start(Mode.SCORE)
        f.choose("Rock-paper-scissors", "Player 1 won", "Go first", "Life 5", "Life 5")
        place = f.place_of(Spot(SpotKind.LIFE_DOWN, 0))
        for _tap in range(4):
            rig.give(Tap(place, rig.now))
            rig.wait(0.36)
        assert f.match.position.sides[0].life == 1


def test_the_scorekeeper_is_worked_like_a_life_counter(data):
    with running(data) as rig:
        f = Fingers(rig, doubled=True)
        f.start(Mode.SCORE)
        f.choose("Rock-paper-scissors", "Player 1 won", "Go first", "Life 5", "Life 1")
        for seat in (0, 1):
            f.tap(Spot(SpotKind.END, seat))
        for kind, seat, place in (("don", 0, 2), ("don", 1, 1), ("life-up", 0, 0)):
            f.tap(Spot(SpotKind(kind), seat, place))
        down = Spot(SpotKind.LIFE_DOWN, 1)
        f.tap(down)
        assert [(s.life, s.active, s.dons) for s in f.match.position.sides] == [
            (6, 1, 3),
            (0, 0, 2),
        ]
        up = Spot(SpotKind.LIFE_UP, 1)
        assert f.place_of(up) < f.place_of(down)
        f.choose("More…", "Turn the far half round")
        rig.reboot()
        f.pause()
        assert f.place_of(up) > f.place_of(down)
        f.tap(down)
        assert f.match.is_open
        f.tap("Player 1 wins")
        assert f.match.outcome == (0, "damage")
