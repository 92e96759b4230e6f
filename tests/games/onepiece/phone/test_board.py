"""The board on a phone of 360 by 740: all in view, played by touch, and proof against double taps."""

from random import Random

import pytest
from playwright.sync_api import expect

from engine.onepiece.bot.player import decide
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, practice_text
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Play, Toss
from pi_table.locale import _, set_language
from tests.engine.onepiece.table import card, leader, rested
from tests.games.onepiece.phone.screen import Screen, game, lobby
from tests.games.onepiece.positions import lay_out, practice
from tests.games.onepiece.watching.players import Watched
from tests.games.onepiece.watching.scene import Scene
from tests.rig import running

MARKUP = "<img src=x onerror=>"


@pytest.fixture
def seat_phones(table, open_page):
    def seat_phones(mode=Mode.PHONES, doubled=False):
        links = lobby(table, mode)
        screens = [Screen(table, open_page(links[seat]), seat, doubled) for seat in (0, 1)]
        for screen in screens:
            expect(screen.page.locator("#lobby")).to_be_visible()
        return screens

    return seat_phones


def shown(table):
    return table.do(lambda rig: rig.store.settle(wait=True) or game(rig).table.shown)


def tile(number):
    return f'#board [data-spot][data-number="{number}"]'


@pytest.fixture
def moves_of_a_game():
    """As the bot would play both seats, straight at the table."""
    with running(game="onepiece") as rig:
        moves, table = [], rig.table
        table.luck = Random(2)
        for seat in (0, 1):
            rig.game.lobby.seats.claim(str(seat), rig.game.lobby.seats.code(seat), (0, 1))
        rig.game.lobby.start()
        rig.store.settle(wait=True)
        table.apply(Toss())
        while rig.store.settle(wait=True) or table.unfinished:
            moves.append(decide(table.shown.view(table.shown.deciding)))
            table.apply(Play(moves[-1]))
        return moves, table.shown.revision, table.shown.view(None)


@pytest.mark.long
def test_two_phones_play_the_same_whole_game_in_korean_with_every_tap_doubled(
    moves_of_a_game, table, seat_phones
):
    set_language("ko")
    screens = seat_phones(doubled=True)
    moves, revision, ending = moves_of_a_game
    for screen, name in zip(screens, (MARKUP, "지우"), strict=True):
        screen.page.fill("#name input", name)
        screen.tap("#name button")
    screens[0].choose(_("START"), _("Draw lots"))
    for number, move in enumerate(moves):
        screen = screens[move.seat]
        if number == 30:
            screen.page.reload()
        if number % 9 == 0:
            screen.settle()
            screen.screenshot(f"game-{number}")
        screen.make(move)
    match = shown(table)
    assert (match.revision, match.view(None)) == (revision, ending)
    for screen in screens:
        screen.shows("#asked", _("{name} wins!", name=match.setup.players[ending.outcome.winner]))
        assert screen.out_of_view() == [] and screen.page.locator("img").count() == 0
    screens[0].screenshot("result")

    screen = screens[1]
    screen.doubled = False
    screen.choose(_("Replay"), _("Next turn"))
    first_hand = table.do(lambda rig: game(rig).phones._choosers[1].question.board.view(1).hand)
    expect(screen.page.locator("#hand .name")).to_have_count(len(first_hand))
    screen.shows("#where", _("Turn {number}", number=1))
    screen.screenshot("replay")
    screen.tap("#back")
    screen.choose(_("Play again"))
    expect(screen.page.locator("#board")).to_be_hidden()
    expect(screens[0].page.locator("#board")).to_be_visible()


def test_an_ordinary_turn_takes_six_taps_and_the_defender_sees_what_is_attacked(table, seat_phones):
    ann, bo = seat_phones()
    sides = {"hand": practice(2, 11, 13), "don": 5}, {"field": practice(18), "hand": practice(17)}
    table.do(lambda rig: lay_out(rig, *sides, Mode.PHONES))
    ann.tap(tile("PT01-002"))
    ann.screenshot("hand-card")
    ann.choose("Play this card")
    ann.tap(tile("PT01-001"))
    ann.choose("+2")
    ann.screenshot("held")
    ann.tap(tile("PT01-015"))
    for answer in ("No block", "No counter"):
        bo.settle()
        bo.shows("#about", "Captain Ember (7000) attacks Keeper Marina (5000).")
        bo.shows("#battle", "Captain Ember → Keeper Marina")
        expect(bo.page.locator("#subject .power")).to_have_text("7000")
        expect(bo.page.locator("#arrow line")).to_be_attached()
        assert bo.out_of_view() == []
        bo.screenshot(answer)
        bo.choose(answer)
    bo.shows("#asked", "Captain Ember hit Keeper Marina.")
    bo.choose("Take it into the hand")
    ann.choose("End the turn")
    assert (shown(table).position.active, ann.taps) == (1, 6)


def test_cards_are_dragged_and_one_being_read_stays_open_until_back(table, seat_phones):
    ann, bo = seat_phones()
    cheaper = "[On Play] Give up to 1 of your opponent's Characters −2 cost during this turn."
    two_colours = leader(colors=("red", "green"), types=("Supernovas",), attributes=("Slash",))
    own = {"leader": two_colours, "hand": [trickster := card(cheaper)], "don": 5}
    other = {"field": [rested(*practice(22))], "hand": practice(16)}
    table.do(lambda rig: lay_out(rig, own, other, Mode.PHONES))
    bo.settle()
    bo.touch(tile(two_colours.number))
    for text in ("Red/Green Leader", "Supernovas / Slash"):
        bo.shows("#reader", text)
    bo.screenshot("reading")
    ann.shows("#legend", "Can be chosen")
    ann.drag('[data-spot="don:0:3"]', tile("PT01-022"))
    ann.shows("#message", "to your Leader or one of your Characters")
    ann.screenshot("refused-drag")
    ann.drag(tile(trickster.number), "#middle")
    ann.shows("#asked", "Card to get -2 cost 1/1")
    ann.drag(tile("PT01-022"), "#near .cards")
    expect(bo.page.locator(f"{tile('PT01-022')} .cost")).to_have_text("2")
    ann.drag('[data-spot="don:0:3"]', tile(two_colours.number))
    bo.shows("#reader", "8000")
    ann.drag(tile(two_colours.number), tile("PT01-022"))
    bo.shows("#battle", "8000 → 7000")
    address = bo.page.url
    bo.page.evaluate("history.back()")
    expect(bo.page.locator("#reader")).to_be_hidden()
    assert bo.page.url == address


def test_a_full_board_and_a_large_hand_are_in_view(table, seat_phones):
    ann, _bo = seat_phones()
    discard = card("[On Play] Trash 2 cards from your hand.")
    own = {"field": practice(3, 4, 7, 8), "stage": practice(14), "don": 10}
    other = {"field": [*map(rested, practice(16, 17, 18, 19, 20))], "stage": practice(28)}
    own["hand"] = [discard, *practice(*range(2, 14))]
    table.do(lambda rig: lay_out(rig, own, other, Mode.PHONES))
    for name, number in {"leader": "PT01-001", "card": discard.number}.items():
        ann.tap(tile(number))
        ann.screenshot(f"full-{name}")
        assert ann.out_of_view() == []
    ann.choose("Play this card")
    ann.shows("#asked", "Card to discard 1/2")
    ann.screenshot("full-discard")
    assert ann.out_of_view() == []


def test_the_scorekeeper_counts_a_double_tap_once_and_its_last_move_is_undone(table, seat_phones):
    ann, bo = seat_phones(Mode.SCORE, doubled=True)
    ann.choose("START", "Rock-paper-scissors", "Player 1 won", "Go first", "Life 5")
    bo.choose("Life 1")
    ann.tap('[data-spot="life-up:1:0"]')
    ann.shows("#news", "Player 1: judge: Life +1, on Player 2's side")
    expect(bo.page.locator("#undo")).to_be_hidden()
    ann.screenshot("scorekeeper")
    expect(ann.page.locator("#far .bar")).to_have_css("rotate", "none")
    ann.touch("#turn-round")
    expect(ann.page.locator("#far .bar")).to_have_css("rotate", "180deg")
    ann.tap("#undo")
    ann.tap('[data-spot="don:0:1"]')
    ann.choose("More…", "Put the board right", "Player 2")
    assert ann.out_of_view() == []
    ann.tap('[data-spot="life-down:1:0"]')
    assert [(s.life, s.active) for s in shown(table).position.sides] == [(5, 0), (0, 0)]
    ann.choose("Final hit: win")
    ann.shows("#asked", "Player 1 wins!")
    ann.tap("#undo")
    assert shown(table).is_open


def test_start_waits_for_a_player_who_is_pasting_a_deck(table, seat_phones, data):
    ann, bo = seat_phones()
    bo.page.fill("#paste textarea", practice_text("practice-blue.txt").replace("\n", "\r\n"))
    ann.shows("#about", "Player 2 is still choosing a deck.")
    expect(ann.page.locator("#options button", has_text="START")).to_have_count(0)
    bo.screenshot("lobby")
    bo.tap("#paste button")
    bo.shows("#options", "Keeper Marina PT01-015")
    assert [file.stem for file in (data / "onepiece" / "decks").iterdir()] == [
        "Keeper Marina PT01-015"
    ]
    bo.choose("Choose a deck")
    ann.shows("#about", "Player 2 is still choosing a deck.")
    bo.tap("#back")
    ann.choose("START")
    assert shown(table).is_open


def test_the_watching_referees_answers_are_whole(table, seat_phones):
    ann, _bo = seat_phones(Mode.REAL)

    def miscount(rig):
        for seat in (0, 1):
            deck = game(rig).collection.shelf.read(PRACTICE_DECKS[seat])
            game(rig).lobby.choose_deck(seat, deck)
        game(rig).lobby.start()
        b = Watched(rig)
        b.pause(2)
        mats = Scene(b.lay).next_turn(5).pay(0, 3).show().rest(0, "001").show()
        mats.lose_life(1).show().next_turn()
        b.think()

    table.do(miscount)
    ann.shows("#options", "The camera is wrong")
    ann.screenshot("watched-doubt")
    assert ann.out_of_view() == []
