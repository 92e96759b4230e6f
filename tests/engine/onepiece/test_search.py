"""The strong bot and the easy one."""

import pickle
from random import Random

import pytest

from engine.onepiece.bot import easy
from engine.onepiece.bot.candidates import candidates
from engine.onepiece.bot.evaluation import features
from engine.onepiece.bot.policy import Policy, strike
from engine.onepiece.bot.search import think
from engine.onepiece.bot.tactics import assault
from engine.onepiece.bot.weights import WEIGHTS
from engine.onepiece.bot.worlds import knowledge
from engine.onepiece.cards import DON_CARD, UNKNOWN
from engine.onepiece.game import apply
from engine.onepiece.moves import Move
from engine.onepiece.views import view
from models.onepiece.bot.fit import PRIOR
from models.onepiece.bot.forced import TURN, finds_the_win
from pi_table.games.onepiece.audit import Audit
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library
from pi_table.games.onepiece.selfplay import BOTS, Strong, play_game, random_decks
from tests.engine.onepiece.table import FILLER, Table, card, event, leader, rested, stage

WALL, BIG = card("[Blocker]", cost=3, power=4000), card(cost=8, power=9000)
SHIELD, MATE = card(counter=2000), card(cost=4, power=5000)


def practice():
    return [legal_deck(name, Library()) for name in PRACTICE_DECKS]


def play_turn(t):
    """A's turn by the strong bot, against the default one."""
    turn, bots, luck = t.game.turn, (Strong(), BOTS["default"]), Random(0)
    while (prompt := t.game.prompt) and t.game.turn == turn:
        apply(t.game, bots[prompt.seat](t.game, prompt, luck))
    return t


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ({"don": 0}, {"life": 0, "field": [rested(card(cost=9, power=1000))]}),
        ({"field": [MATE], "don": 4}, {"life": 0, "hand": [SHIELD]}),
        ({"field": [MATE], "hand": [BIG], "don": 8}, {"life": [SHIELD]}),
        (
            {"hand": [BIG, event("[Main] Rest up to 1 Character."), card("[Rush]", power=5000)]},
            {"life": [SHIELD], "field": [FILLER, WALL]},
        ),
        (
            {
                "leader": leader(
                    "[DON!! x2] [Activate: Main] [Once Per Turn] Set this Leader as active."
                )
            },
            {"life": 1},
        ),
        (
            {
                "hand": [
                    event("[Main] K.O. up to 1 of your opponent's Characters with a cost of 0."),
                    event(
                        "[Main] Give up to 1 of your opponent's Characters -3 cost during this turn."
                    ),
                ],
                "don": 2,
            },
            {"life": 0, "field": [FILLER, WALL]},
        ),
    ],
    ids=["no trade", "one big hit", "no big play", "rest and rush", "Leader", "two cards"],
)
def test_it_finds_a_forced_win_against_every_defence(a, b):
    game = Table(a, b).game
    game.turn = TURN
    assert finds_the_win(game, Strong())


def test_at_no_life_it_keeps_don_for_its_counter_event():
    guard = event("[Counter] Your Leader gains +6000 power during this battle.", cost=2)
    t = Table({"life": 0, "hand": [guard], "don": 4}, {"life": 4, "don": 2})
    assert play_turn(t).a.active >= 2


def test_it_keeps_don_for_as_many_events_as_there_are_attackers():
    guard = event("[Counter] Your Leader gains +4000 power during this battle.", cost=2)
    t = Table({"life": 2, "hand": [guard] * 4, "don": 8}, {"field": [MATE] * 3, "life": 4})
    assert play_turn(t).a.active >= 6


def test_it_keeps_don_for_what_else_a_counter_event_does():
    trap = event(
        "[Counter] Up to 1 of your Leader or Character cards gains +2000 power during this battle."
        " Then, K.O. up to 1 of your opponent's Characters.",
        cost=4,
    )
    t = Table(
        {"life": 3, "hand": [trap], "don": 4}, {"field": [BIG], "life": 4, "hand": [MATE] * 3}
    )
    assert play_turn(t).a.active == 4


@pytest.mark.parametrize(("life", "kind"), [(4, "counter"), (0, "pass")])
def test_the_quick_player_saves_no_character_with_the_counter_that_would_save_the_game(life, kind):
    t = Table({"field": [BIG], "don": 0}, {"life": life, "hand": [SHIELD], "field": [rested(BIG)]})
    apply(t.game, Move(0, "attack", t.a.field[0].uid, t.b.field[0].uid))
    assert Policy().line(t.game, t.game.prompt)[0].kind == kind


@pytest.mark.parametrize(("life", "kind"), [(4, "block"), (1, "pass")])
def test_the_quick_player_keeps_its_blocker_for_the_attack_that_it_cannot_counter(life, kind):
    sturdy = card("[Blocker]", cost=5, power=6000)
    t = Table({"field": [BIG] * 2, "don": 0}, {"life": life, "hand": [SHIELD], "field": [sturdy]})
    apply(t.game, Move(0, "attack", t.a.leader.uid, t.b.leader.uid))
    assert Policy().line(t.game, t.game.prompt)[0].kind == kind


HERO = card("[On Play] Draw 2 cards.", name="Hero", cost=7, power=7000)
CADET = card(
    "[Activate: Main] You may trash this Character: Play up to 1 [Hero] with a cost of 7 from your trash.",
    power=0,
    counter=1000,
)


@pytest.mark.parametrize(("trash", "area"), [([HERO], "trash"), ([], "hand")])
def test_the_quick_player_plays_a_weak_card_for_the_one_that_it_leads_to(trash, area):
    t, policy = Table({"hand": [CADET], "trash": trash, "don": 1}), Policy()
    while t.game.turn == 5:
        apply(t.game, policy.line(t.game, t.game.prompt)[0])
    assert t.area(CADET) == area and [piece.card for piece in t.a.field] == trash


def test_it_trashes_the_card_that_it_can_play_from_the_trash_next_turn():
    spell, dud = event("[Main] Trash 1 card from your hand.", cost=0), card(cost=9, power=0)
    t = Table({"hand": [spell, dud, HERO, CADET], "don": 0, "rested_don": 6})
    t.play(spell, until="pick")
    assert think(knowledge(t.game, 0), Random(0), 100).line[0].card == t[HERO].uid


def test_it_plays_a_stage_that_pays_only_in_later_turns():
    port = stage("[Activate: Main] ➀ You may rest this Stage: Draw 1 card.")
    t = Table({"leader": rested(leader()), "hand": [port], "don": 1})
    assert play_turn(t).area(port) == "stage"


@pytest.mark.parametrize(("dons", "live"), [(4, 0.5), (5, -0.5)])
def test_it_sees_whether_an_effect_will_work_once_its_next_don_have_come(dons, live):
    underdog = card(
        "[On Play] If the number of DON!! cards on your field is equal to or less than the number"
        " on your opponent's field, draw 2 cards."
    )
    t = Table({"don": 6}, {"hand": [underdog], "don": dons})
    assert -features(t.game)["live effects"] == live


@pytest.mark.parametrize(("reserve", "played"), [(0, 3), (1, 2)])
def test_it_plans_its_turn_around_a_reserve(reserve, played):
    t = Table({"hand": [card(cost=3, power=9000), card(cost=2, power=6000)], "don": 3})
    while t.game.turn == 5:
        seat = t.game.prompt.seat
        apply(t.game, think(knowledge(t.game, seat), Random(0), 200, reserve=reserve).line[0])
    assert ([piece.card.cost for piece in t.a.field], t.a.active) == ([played], reserve)


def test_it_gives_don_for_an_attack_effect_only_together_with_the_attack():
    drawer = card("[DON!! x2] [When Attacking] Draw 1 card.", power=5000)
    guard = card("[DON!! x1] This Character gains [Blocker].")
    t = Table({"field": [drawer, guard], "don": 3})
    lines = [one.line for one in candidates(t.game, t.game.prompt, Policy())]
    assert [line[0].card for line in lines if line[-1].kind == "give"] == [t[guard].uid]
    assert strike(t[drawer], t.b.leader, 2) in lines


def test_it_gives_a_counter_events_power_only_to_the_card_that_is_attacked():
    guard = event(
        "[Counter] Up to 1 of your Leader or Character cards gains +4000 power during this battle."
    )
    t = Table(b={"hand": [guard], "field": [MATE], "don": 1}).attack(until="counter")
    apply(t.game, Move(1, "play", t[guard].uid))
    found = candidates(t.game, t.game.prompt, Policy())
    assert [one.line[0].card for one in found] == [t.b.leader.uid]


def test_a_sure_win_may_spend_the_reserve():
    game = Table({"don": 2}, {"life": 0, "hand": [SHIELD]}).game
    thought = think(knowledge(game, 0), Random(0), reserve=2)
    assert thought.is_certain and thought.line[0].amount == 2


def test_it_gives_the_don_that_an_effect_needs():
    sniper = card(
        "[DON!! x2] [When Attacking] K.O. up to 1 of your opponent's Characters.", power=5000
    )
    t = Table({"field": [sniper, MATE], "don": 2}, {"field": [BIG]})
    assert play_turn(t).area(BIG) == "trash"


def test_it_does_not_lower_a_cost_with_nothing_to_follow():
    lower = event("[Main] Give up to 1 of your opponent's Characters -9 cost during this turn.")
    assert play_turn(Table({"hand": [lower]}, {"field": [BIG]})).area(lower) == "hand"


def test_a_deck_that_wins_by_running_out_runs_itself_out():
    miller = leader("When your deck is reduced to 0, you win the game instead of losing.")
    mill = event("[Main] Trash 6 cards from the top of your deck.", cost=4)
    t = Table({"leader": miller, "hand": [mill, MATE], "don": 4})
    assert play_turn(t).area(mill, MATE) == "trash hand"


def test_a_deck_that_runs_itself_out_trashes_the_card_that_digs_least():
    miller = leader("When your deck is reduced to 0, you win the game instead of losing.")
    spell = event("[Main] Trash 1 card from your hand.", cost=0)
    digger, dud = event("[Main] Draw 3 cards.", cost=2), event("[Main] Rest 1 Stage.", cost=2)
    t = Table({"leader": miller, "hand": [spell, digger, dud], "don": 0}).play(spell, until="pick")
    assert think(knowledge(t.game, 0), Random(0), 100).line[0].card == t[dud].uid


def positions_of_a_game(every):
    kept = []

    def watch(game, move, events):
        if (
            game.prompt
            and game.prompt.kind == "main"
            and game.prompt.options[2:]
            and game.revision % every == 0
        ):
            kept.append(game.copy())

    play_game(practice(), [BOTS["default"]] * 2, Random(3), 0, watch)
    return kept


def test_its_thought_is_the_same_whatever_the_hidden_cards_are():
    games, luck = positions_of_a_game(4), Random(0)
    assert len(games) > 5
    for game in games:
        seat, other = game.prompt.seat, game.copy()
        unseen = [p for p in other.all_pieces() if p.hidden and (p.uid, seat) not in game.shown]
        own = [p for p in unseen if p.owner == seat and p.area != "hand"]
        for piece, swapped in zip(own, luck.sample([p.card for p in own], len(own)), strict=True):
            piece.card = swapped
        for piece in (p for p in unseen if p.owner != seat):
            piece.card = BIG
        assert other != game and knowledge(other, seat) == knowledge(game, seat)
        first, second = (think(knowledge(one, seat), Random(1), 100) for one in (game, other))
        assert first == second and first.positions > 0


def test_what_it_knows_keeps_its_meaning_in_another_process():
    known = pickle.loads(pickle.dumps(knowledge(Table().game, 0)))
    areas = known.game.sides[1].areas
    assert areas["deck"][0].card is UNKNOWN and areas["cost"][0].card is DON_CARD


def test_a_late_search_stops_with_a_legal_move():
    game = Table({"field": [MATE, BIG], "hand": [WALL]}, {"field": [rested(WALL)]}).game
    thought = think(knowledge(game, 0), Random(0), is_late=lambda: True)
    assert thought.positions < 50 and apply(game, thought.line[0])


def test_it_plays_against_real_cards_that_nobody_has_named():
    t = Table({"field": [MATE]}, {"hand": [UNKNOWN] * 2, "life": [UNKNOWN], "trash": [UNKNOWN]})
    t.b.side.real = True
    assert think(knowledge(t.game, 0), Random(0), 100).line[-1].kind == "attack"


def test_it_refuses_a_game_with_nothing_to_decide():
    with pytest.raises(ValueError, match="nothing to decide"):
        think(knowledge(Table().game, 1), Random(0))


@pytest.mark.parametrize(
    ("life", "walls", "dons", "toll"),
    [(0, 0, 0, 2000), (1, 0, 0, 1000), (1, 0, 4, 3000), (1, 1, 4, -1000), (0, 1, 2, 2000)],
)
def test_what_two_attackers_take_to_survive(life, walls, dons, toll):
    t = Table({"field": [MATE]}, {"life": life})
    assert assault(t.game, [t.a.leader, t[MATE]], dons, walls).toll == toll


def test_every_feature_has_a_weight():
    assert features(Table().game).keys() == WEIGHTS.keys() == PRIOR.keys()


def test_it_plays_faultless_games_with_cards_that_it_has_never_seen(all_cards):
    luck = Random(0)
    later = [all_cards[number] for number in all_cards.imported if number[:4] in ("OP14", "OP15")]
    supply = random_decks(later, luck)
    for first in range(2):
        decks = [next(supply), next(supply)]
        assert (
            play_game(
                decks, [Strong(60), BOTS["random"]], luck, first, Audit(decks, luck, set())
            ).winner
            == 0
        )


def test_the_easy_bot_lies_between_chance_and_the_default():
    def wins(rival):
        games = (
            play_game(practice()[:1] * 2, [BOTS["easy"], BOTS[rival]], Random(n), n % 2)
            for n in range(6)
        )
        return sum(result.winner == 0 for result in games)

    assert wins("random") >= 5 and wins("default") <= 2


def test_the_easy_bot_takes_early_hits_and_saves_its_last_life():
    for life, kind in ((3, "pass"), (1, "counter")):
        t = Table(b={"life": life, "hand": [SHIELD]}).attack(until="counter")
        assert easy.decide(view(t.game, 1)).kind == kind
    assert easy.decide(view(Table({"leader": rested(leader())}).game, 0)) == Move(0, "end")
