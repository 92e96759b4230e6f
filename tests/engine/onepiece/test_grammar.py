"""Every action, condition, timing and duration does what it says."""

from typing import get_args, get_type_hints

import pytest

from engine.onepiece import actions, effects
from engine.onepiece.describe import EVENTS
from engine.onepiece.explain import CHANGES, explain
from engine.onepiece.rules.board import STATES
from engine.onepiece.tree import find, walk
from tests.engine.onepiece.scenarios import ACTIONS, CHARACTERS, CONDITIONS, TIMINGS, TOP, board
from tests.engine.onepiece.table import (
    FILLER,
    TRIGGER,
    Table,
    card,
    counter,
    event,
    leader,
)

HELD = card(
    "This card in your hand cannot be played by effects.\n"
    "This card in your hand has a +2000 Counter."
)
CALLER = event("[Main] Draw 2 cards.", trigger="[Trigger] Activate this card's [Main] effect.")
LISTENER = card("When a [Trigger] activates, draw 1 card.")


def main(text):
    return event(f"[Main] {text}", cost=0)


def test_a_card_can_forbid_being_played_by_effects():
    t = Table({"hand": [one := main("Play up to 1 card from your hand."), HELD, FILLER]})
    assert t.play(one, "done").offered() == {FILLER}
    assert t.play(HELD).area(HELD) == "character"


def test_a_card_can_give_itself_a_counter_value():
    assert (
        len(
            Table({"leader": leader(power=6000)}, {"hand": [HELD]})
            .attack(None, counter(HELD))
            .b.life
        )
        == 3
    )


def test_a_trigger_calls_its_cards_other_effect_and_others_hear_it():
    t = Table({"field": [LISTENER]}, {"life": [CALLER]}).attack(None, TRIGGER)
    assert (len(t.a.hand), len(t.b.hand)) == (1, 2)


@pytest.mark.parametrize(
    ("text", "answers", "result"), ACTIONS, ids=lambda v: v[:50] if isinstance(v, str) else ""
)
def test_action(text, answers, result):
    assert result(board(hand=[one := main(text)]).play(one, *answers))


@pytest.mark.parametrize(
    ("text", "result"), CHARACTERS, ids=lambda v: v[:50] if isinstance(v, str) else ""
)
def test_character(text, result):
    assert result(board(one := card(text)), one)


@pytest.mark.parametrize(("true", "false"), CONDITIONS)
def test_condition(true, false):
    for text, area in ((true, "hand"), (false, "deck")):
        one = main(f"If {text}, draw 1 card.")
        assert board(hand=[one]).play(one).area(TOP) == area, text


@pytest.mark.parametrize(
    ("text", "hit", "miss"), TIMINGS, ids=lambda v: v[:50] if isinstance(v, str) else ""
)
def test_timing(text, hit, miss):
    one = card(f"{text}, this Character gains +1 cost until the end of your next turn.")
    for cause, heard in ((hit, True), (miss, False)):
        spells = [main(cause)] if isinstance(cause, str) else []
        t = board(one, hand=spells)
        t.play(spells[0]) if spells else cause(t)
        assert (t.cost(one) > 1) == heard


def scenario_cards():
    cards = [main(text) for text, *_ in ACTIONS] + [card(text) for text, _ in CHARACTERS]
    cards += [main(f"If {text}, draw 1 card.") for pair in CONDITIONS for text in pair]
    return [
        *cards,
        *(card(f"{text}, draw 1 card.") for text, *_ in TIMINGS),
        HELD,
        CALLER,
        LISTENER,
    ]


def test_nothing_that_the_grammar_can_say_lacks_a_scenario():
    """Deck rules and the start of the game are in the tests of R6 and R18."""
    abilities = tuple(ability for one in scenario_cards() for ability in one.abilities)
    nodes = list(walk(abilities))
    kinds = {
        k
        for m in (actions, effects)
        for k in vars(m).values()
        if isinstance(k, type) and issubclass(k, effects.Node)
    }
    abstract = {effects.Node, effects.Step, actions.Targeted}
    assert kinds - abstract - set(map(type, nodes)) == {actions.ByHand, actions.DeckRule}
    assert {change.kind for change in find(abilities, actions.Change)} == set(CHANGES)
    assert {getattr(n, "until", None) for n in nodes} == {None, *get_args(effects.Duration)}
    assert {later.moment for later in find(abilities, actions.Later)} == set(
        get_args(effects.Moment)
    )
    assert {f.name for f in find(abilities, effects.Fact)} == set(
        get_args(get_type_hints(effects.Fact)["name"])
    )
    assert set(EVENTS) - {when.event for when in find(abilities, effects.When)} == {"game starts"}
    assert {t.values[0] for t in find(abilities, effects.Is) if t.key == "state"} == set(STATES)


def test_different_effects_are_explained_differently():
    cards = {one.abilities: one for one in scenario_cards()}.values()
    assert len({tuple(explain(one)) for one in cards}) == len(cards)
