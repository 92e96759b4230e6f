"""Every question says what it is for, and one with a single answer is not asked.

python -m tests.games.onepiece.test_questions DATA_DIR checks 200 games over its imported cards.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from engine.onepiece.game import apply, new_game
from pi_table.games.onepiece.cards.library import open_library
from pi_table.games.onepiece.choices.root import root_question
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.selfplay import random_decks, roll
from pi_table.games.onepiece.table.match import Match, Mode, Setup
from pi_table.games.onepiece.table.moves import Play
from pi_table.inputs import Key
from pi_table.locale import _, set_language
from tests.engine.onepiece.table import card
from tests.games.onepiece.duel import Buttons
from tests.games.onepiece.positions import lay_out, practice
from tests.rig import running

OF_THE_RULES = ("toss", "order of play", "mulligan", "main")
EAGERNESS = {"play": 8, "activate": 4, "give": 0.2}
OF_A_BATTLE = ("block", "counter", "trigger")


@pytest.fixture
def b():
    with running() as rig:
        yield Buttons(rig).unseen()


def sources(game):
    """The cards that the open question must name, by the engine's own state."""
    prompt, frame = game.prompt, game.stack[-1]
    if prompt.kind == "order":
        return [w.card for w in game.waiting if (w.card.number, w.index) in prompt.choices]
    if prompt.kind == "make room":
        return [game.pieces[frame.steps[frame.step].numbers[0]].card]
    if prompt.kind in OF_A_BATTLE and not frame.card.number:
        uids = game.battle.attacker, game.battle.target
        return [game.pieces[uid].card for uid in uids] if set(uids) <= set(game.pieces) else []
    if prompt.kind == "replace":
        return [piece.card for piece in game.all_pieces() if piece.card.number == prompt.source][:1]
    return [frame.card if frame.card.number else game.pieces[frame.source].card]


def check_question(game, library):
    match = Match(1, "", Setup(Mode.PHONES, ("A", "B")), game, library)
    for language in ("en", "ko"):
        set_language(language)
        v = Viewer(None, library, game.prompt.seat, moment=match)
        question, named = root_question(v), sources(game)
        said = f"{question.title} {question.about}"
        assert all(v.name(one) in said for one in named), said
        if game.prompt.kind not in OF_A_BATTLE:
            assert question.about and ": " in question.title, said
        if game.prompt.kind == "pick":
            assert re.search(r" \d+(/\d+)?$", question.title), said
        if language == "ko":
            assert re.search("[가-힣]", question.title.rpartition(": ")[2]), said


def check_games(library, games):
    """Random play over random decks. Returns how often each kind of question came up."""
    luck, asked = Random(0), Counter()
    decks = random_decks([library[number] for number in library.imported], luck)
    for _game in range(games):
        game = new_game([next(decks), next(decks)])
        while prompt := game.prompt:
            if prompt.is_luck:
                apply(game, roll(prompt, luck))
                continue
            if prompt.kind not in OF_THE_RULES:
                asked[prompt.kind] += 1
                check_question(game, library)
            weights = [EAGERNESS.get(move.kind, 1) for move in prompt.options]
            apply(game, luck.choices(prompt.options, weights)[0])
    return asked


def test_each_question_names_its_source_and_what_will_happen_in_both_languages(real_cards):
    assert {"pick", "use", "how many", "arrange", *OF_A_BATTLE} <= set(check_games(real_cards, 15))


def test_a_discard_says_its_source_its_verb_and_its_count(b):
    set_language("ko")
    sabo = card("[On Play] Trash 2 cards from your hand.", name="사보")
    lay_out(b.rig, {"hand": [sabo, *practice(2, 3, 4)]})
    b.choose(_("Play a card"), "사보")
    assert b.rig.shows("사보: 버릴 카드 1/2")
    b.press()
    assert b.rig.shows("사보: 버릴 카드 2/2")


@pytest.mark.parametrize(
    ("mode", "hand", "asked"),
    [
        (Mode.BOT, [8], []),
        (Mode.BOT, [2], ["counter"]),
        (Mode.PHONES, [8], ["counter", "trigger"]),
        (Mode.PHONES, [], ["trigger"]),
    ],
)
def test_a_question_with_one_answer_is_asked_only_to_keep_a_secret(b, mode, hand, asked):
    lay_out(b.rig, {"hand": practice(*hand), "deck": practice(8)}, mode=mode)
    met = []

    def make(wanted):
        move = next(move for move in b.match.position.prompt.options if move.kind == wanted)
        b.game.table.apply(Play(move))
        b.rig.store.settle(wait=True)

    make("end")
    make("attack")
    while b.match.asks != "main":
        met += [b.match.asks] if b.match.deciding == 0 else []
        make("pass")
    assert (met, len(b.side(0).life)) == (asked, 2)


def test_the_big_button_does_not_hold_the_bot_up_or_stick_in_a_list(b):
    lay_out(b.rig, {"hand": practice(8)})
    b.choose("More…", "Look at the cards", "Your hand", "Swift Marlin")
    assert b.chooser.depth == 0
    b.end_turn()
    for _press in range(40):
        if b.match.position.turn == 6:
            b.press()
            assert b.chooser.depth == 0
    assert b.match.position.turn == 7


def test_a_hint_says_that_an_unstopped_attack_loses(b):
    set_language("ko")
    lay_out(b.rig, {"hand": practice(3), "life": 0}, {"don": 0, "rested_don": 0})
    b.game.table.apply(Play(b.match.position.prompt.options[-1]))
    b.rig.store.settle(wait=True)
    b.game.table.apply(Play(next(m for m in b.match.position.prompt.options if m.kind == "attack")))
    b.pause()
    b.pause()
    b.choose(_("More…"), _("Hint"))
    b.think()
    assert "막지 않으면 져요." in b.chooser.question.about.splitlines()


def test_korean_throws_come_in_the_korean_order(b):
    set_language("ko")
    b.start(Mode.BOT)
    assert b.labels[1:4] == ["가위", "바위", "보"]


def test_the_log_has_a_line_a_move_with_targets_and_who_conceded(b):
    lay_out(b.rig, {"don": 1}, {"hand": practice(17)})
    b.choose("Give DON!!", "Captain Ember", "Attack", "Captain Ember")
    b.choose("More…", "Concede", "Ann concedes")
    b.rig.wait(6)
    assert b.rig.shows("Ann conceded.")
    b.press(Key.NEXT)
    b.choose("Game log")
    assert b.chooser.focused.about.splitlines() == [
        "Ann: give 1 DON!! to Captain Ember",
        "Ann: attack Keeper Marina with Captain Ember",
        "Bo wins! Ann conceded.",
    ]


if __name__ == "__main__":
    counted = check_games(open_library(Path(sys.argv[1])), 200)
    print(f"{counted.total()} questions passed: {dict(counted.most_common())}")
