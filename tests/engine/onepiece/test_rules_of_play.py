"""Rules 1 to 27, by their numbers: cards, decks, areas, set-up and the turn."""

import pytest

from engine.onepiece.decks import Deck, problems
from engine.onepiece.game import apply, new_game
from engine.onepiece.moves import Move
from engine.onepiece.views import view
from tests.engine.onepiece.table import (
    FILLER,
    Table,
    arrange,
    card,
    event,
    face_up,
    leader,
    rested,
    stage,
)

DRAW = "Draw 1 card."


def kinds(deck_leader, cards):
    return [problem.kind for problem in problems(deck_leader, cards)]


def fifty(**facts):
    return {card(**facts): 2 for _ in range(25)}


def start(winner=0, choice="first", mulligans=("keep", "keep"), leaders=(), extra=()):
    """A game with unshuffled decks of distinct cards, and the prompts that it asked."""
    heads = leaders or (leader(), leader(life=4))
    decks = [Deck(head, (*extra, *PILE[len(extra) :])) for head in heads]
    game, asked = new_game(decks), []
    while (prompt := game.prompt).kind != "main":
        asked.append((prompt.kind, prompt.seat))
        words = {"order of play": choice, "mulligan": mulligans[prompt.seat]}
        if prompt.kind == "shuffle":
            apply(game, Move(prompt.seat, "shuffle", order=tuple(range(prompt.size))))
        elif prompt.kind in words:
            apply(game, Move(prompt.seat, words[prompt.kind]))
        else:
            apply(game, prompt.options[winner if prompt.kind == "toss" else 0])
    return game, asked


PILE = [card("[Rush]" * (not at)) for at in range(50)]


def cards(game, seat, area):
    return [piece.card for piece in game.sides[seat].areas[area]]


def test_r1_the_leader_stays_and_each_kind_of_card_goes_to_its_place():
    hand = [card(), stage(), event("[Main] Trash all of your opponent's cards.")]
    t = Table({"hand": hand}, {"field": [FILLER]})
    for one in hand:
        t.play(one)
    assert t.area(*hand, t.b.leader) == "character stage trash leader" and not t.b.field


def test_r2_a_card_has_each_of_its_colours_types_and_attributes_and_a_leader_no_cost():
    both = card(colors=("red", "blue"), types=("A", "B"), attributes=("Slash", "Wisdom"))
    text = (
        "[Main] Rest up to 2 of your blue {B} type <Wisdom> attribute cards with a cost of "
        "1 or less."
    )
    head = leader(types=("B",), attributes=("Wisdom",))
    t = Table({"leader": head, "field": [both, FILLER], "hand": [one := event(text)]})
    assert t.play(one, both).offered() == {both}


def test_r3_a_leader_50_cards_and_10_don():
    assert kinds(leader(), fifty()) == []
    assert kinds(leader(), fifty() | {leader(): 1}) == ["size", "Leader in deck"]
    assert sum(1 for piece in start()[0].all_pieces() if piece.owner == 0) == 61


def test_r4_only_the_leaders_colours():
    assert kinds(leader(colors=("red", "blue")), fifty(colors=("blue",))) == []
    assert set(kinds(leader(colors=("red",)), fifty(colors=("blue",)))) == {"color"}


def test_r5_four_of_a_number_whatever_the_names():
    assert kinds(leader(), fifty(name="Twin")) == []
    assert kinds(leader(), {card(): 5} | {card(): 3 for _ in range(15)}) == ["copies"]


def test_r6_text_changes_deck_building():
    many = card(
        "Under the rules of this game, you may have any number of this card in your deck.", cost=5
    )
    assert (kinds(leader(), {many: 50}), kinds(leader(), {many: 51})) == ([], ["size", "copies"])
    rules = "Under the rules of this game, you {} in your deck."
    assert kinds(
        leader(rules.format("cannot include cards with a cost of 3 or more")), {many: 50}
    ) == ["forbidden"]
    crew = leader(rules.format("can only include {Crew} type cards"))
    assert (kinds(crew, fifty(types=("Crew",))), kinds(crew, {many: 50})) == ([], ["forbidden"])
    game, _ = start(
        leaders=[leader("Under the rules of this game, your DON!! deck consists of 7 cards.")] * 2
    )
    assert len(cards(game, 1, "DON!! deck")) == 7


def test_r7_text_works_on_the_field_unless_it_names_a_place():
    banner = card("Your Leader gains +1000 power.\nGive this card in your hand −1 cost.", cost=3)
    alias = card("Also treat this card's name as [Gull] according to the rules.")
    fetch = event("[Main] Add up to 1 [Gull] from your trash to your hand.")
    t = Table({"hand": [banner, fetch], "trash": [alias]})
    assert (t.power(t.a.leader), t.cost(banner)) == (5000, 2)
    assert (t.play(banner).power(t.a.leader), t.cost(banner)) == (6000, 3)
    assert t.play(fetch, alias).area(alias) == "hand"


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("[Gull] cards", "012"),
        ("{Crew} type cards", "1"),
        ('cards with a type including "Crew"', "13"),
        ("Characters other than [Gull]", "3"),
        ("Characters other than this card", "23"),
    ],
)
def test_r8_names_types_and_parts_of_them(words, found):
    asker = card(f"[Activate: Main] Rest up to 1 of your {words}.", name="Gull", types=("Crew",))
    crew = [leader(name="Gull"), asker, card(name="Gull"), card(name="Gulls", types=("Old Crew",))]
    t = Table({"leader": crew[0], "field": crew[1:], "don": 0}).activate(asker, "done")
    assert t.offered() == {crew[int(at)] for at in found}


def test_r9_characters_are_on_either_field_and_cards_include_don():
    one = card("[On Play] If you have 2 or more rested cards, K.O. up to 1 Character.", cost=2)
    theirs = card()
    t = Table({"hand": [one, FILLER]}, {"field": [theirs]}).play(one, "done")
    assert t.offered() == {one, theirs}


def test_r10_reminders_have_no_force_and_a_trigger_is_an_effect():
    assert card("[Banish] (This card also flies.)").keywords == ("Banish",)
    assert card("[On Play] Draw 1 card (or 2 at night).", manual=True).unread
    plain, triggered = card(), card(trigger=f"[Trigger] {DRAW}")
    ask = event(
        "[Main] Negate the effects of all of your Characters during this turn. Then, rest "
        "up to 1 of your Characters with no base effect."
    )
    assert Table({"field": [plain, triggered], "hand": [ask]}).play(ask, "done").offered() == {
        plain
    }


def test_r11_every_count_is_public_and_a_hand_has_no_limit():
    t = Table({"hand": [FILLER] * 15}).end().end()
    side = view(t.game, None).sides[0]
    assert (side.hand, side.deck, len(side.life), len(side.dons), side.don_deck) == (
        16,
        19,
        3,
        10,
        0,
    )


def test_r12_who_knows_what():
    held, top, down, up, gone = (card() for _ in range(5))
    t = Table({"hand": [held], "deck": [top], "life": [down, face_up(up)], "trash": [gone]})
    for viewer, known in ((0, {held, up, gone}), (1, {up, gone}), (None, {up, gone})):
        text = repr(view(t.game, viewer))
        assert {one for one in (held, top, down, up, gone) if one.number in text} == known


def test_r13_life_is_ordered_and_keeps_its_facing():
    up, down, new = card(), card(), card()
    text = (
        "[Main] Look at all of your Life cards and place them back in your Life area in "
        "any order. Then, add 1 card from the top of your deck to the top of your Life "
        "cards."
    )
    t = Table({"life": [face_up(up), down], "deck": [new], "hand": [one := event(text)]})
    t.play(one, arrange(down))
    assert [(p.card, p.face_up) for p in t.a.life] == [(new, False), (down, False), (up, True)]


@pytest.mark.parametrize(("what", "revealed"), [("card", False), ("red card", True)])
def test_r14_looking_is_private_and_a_described_card_is_revealed(what, revealed):
    one = event(
        f"[Main] Look at 2 cards from the top of your deck and add up to 1 {what} to your hand."
    )
    first, second = card(), card()
    t = Table({"hand": [one], "deck": [first, second]}).play(one, until="pick")
    assert [len(view(t.game, viewer).shown) for viewer in (0, 1, None)] == [2, 0, 0]
    t.do(t.game.prompt.options[0])
    assert any(e.number == first.number for e in t.events) == revealed
    assert t.a.deck[0].card is second and not view(t.game, 0).shown


def test_r15_the_owner_orders_cards_in_secret_and_all_go_to_one_end():
    one = event(
        "[Main] Look at 2 cards from the top of your deck and place them at the top or "
        "bottom of your deck in any order."
    )
    first, second = card(), card()
    t = Table({"hand": [one], "deck": [first, second]}).play(one, "bottom", arrange(second))
    assert [p.card for p in t.a.deck[-2:]] == [second, first]
    assert not any(e.number or e.card or e.target for e in t.events if e.to == "deck")


def test_r16_arriving_rested_is_not_being_rested():
    watcher = card(f"When your Character becomes rested, {DRAW.lower()}")
    one, guest = event("[Main] Play up to 1 Character card from your hand rested."), card()
    t = Table({"field": [watcher], "hand": [one, guest]}).play(one, guest)
    assert t[guest].rested and not t[watcher].rested and not t.a.hand
    assert len(t.attack(watcher).a.hand) == 1


def test_r17_the_winner_of_the_toss_chooses():
    game, asked = start(winner=1, choice="second")
    assert asked[:4] == [("shuffle", 0), ("shuffle", 1), ("toss", 0), ("order of play", 1)]
    assert game.active == 0 and start(winner=1)[0].active == 1


def test_r18_start_of_game_effects_go_choosers_first_and_shuffle():
    head = leader("At the start of the game, play up to 1 Stage card from your deck.")
    game, asked = start(1, "second", leaders=(head, head), extra=[ship := stage()])
    assert asked[4:8] == [("pick", 1), ("shuffle", 1), ("pick", 0), ("shuffle", 0)]
    assert cards(game, 0, "stage") == [ship]


def test_r19_five_cards_and_one_mulligan_the_first_player_first():
    game, asked = start(winner=1, mulligans=("keep", "mulligan"))
    assert asked[4:] == [("mulligan", 1), ("shuffle", 1), ("mulligan", 0)]
    assert (cards(game, 0, "hand"), cards(game, 1, "hand")) == (PILE[:5], PILE[5:10])


def test_r20_life_comes_last_and_the_top_card_ends_at_the_bottom():
    game, _ = start()
    assert (cards(game, 0, "life"), cards(game, 1, "life")) == (PILE[9:4:-1], PILE[8:4:-1])


def test_r21_five_phases_and_then_the_other_player():
    phases = [(e.seat, e.detail) for e in Table().end().events if e.kind == "phase"]
    assert phases == [(0, "end"), (1, "refresh"), (1, "draw"), (1, "DON!!"), (1, "main")]


def test_r22_start_of_turn_effects_come_before_the_refresh():
    early = card(
        f"[DON!! x1] At the start of your turn, if this Character is rested, {DRAW.lower()}"
    )
    t = Table(b={"field": [rested(early, don=1)], "rested_don": 3}).end()
    assert (len(t.b.hand), t[early].rested, t[early].don, t.b.active) == (2, False, 0, 10)


def test_r23_r24_the_first_player_skips_a_draw_and_a_don():
    game, seen = start()[0], []
    for _ in range(11):
        seen.append((len(cards(game, game.active, "hand")), len(cards(game, game.active, "cost"))))
        apply(game, Move(game.active, "end"))
    assert [hand for hand, _ in seen[:3]] == [5, 6, 6]
    assert [dons for _, dons in seen] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10]


def test_r25_main_phase_actions_in_any_order_one_at_a_time():
    t = Table({"hand": [FILLER] * 2}).play(FILLER).attack(until="counter")
    t.refuses("R66", t.play, FILLER).do(Move(1, "pass")).give(t.a.leader).play(FILLER)
    assert (len(t.a.field), len(t.b.life), t.a.leader.don) == (2, 2, 1)


def test_r26_nobody_attacks_on_their_first_turn():
    t = Table()
    t.game = start()[0]
    for _ in "ab":
        t.play(PILE[0]).refuses("R26", t.attack, PILE[0]).refuses("R26", t.attack).end()
    assert len(t.attack().game.sides[1].areas["life"]) == 3


def test_r27_the_order_of_the_end_phase():
    mine, theirs = card(f"[End of Your Turn] {DRAW}"), card(f"[End of Your Opponent's Turn] {DRAW}")
    late = event(
        "[Main] Your Leader gains +1000 power during this turn. Then, draw 1 card at the "
        "end of this turn."
    )
    t = Table({"field": [mine], "hand": [late]}, {"field": [theirs]}).play(late).end()
    order = [e.number or e.detail for e in t.events if e.kind in ("resolved", "expired")]
    assert order == [mine.number, theirs.number, late.number, "turn"]
