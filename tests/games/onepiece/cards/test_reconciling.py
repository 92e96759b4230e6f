"""One card from prints that disagree, the checks against other languages, and errata."""

import json
import shutil
from dataclasses import replace
from itertools import permutations

import pytest

from pi_table.errors import BadInput
from pi_table.games.onepiece.cards.collection import Collection
from pi_table.games.onepiece.cards.importing import import_path
from pi_table.games.onepiece.cards.known_faults import known_faults
from pi_table.games.onepiece.cards.library import Library, open_library, read_store
from pi_table.locale import set_language

NUMBER = "ZZ01-002"
ENGLISH = {
    "id": NUMBER, "name": "Salt", "category": "Character", "colors": ["Red"], "cost": 2,
    "power": 3000, "counter": None, "attributes": ["Slash"], "types": ["A"],
    "effect": "[Blocker]<br>[On Play] Give up to 1 of your opponent's Characters −2000 power during this turn.",
    "trigger": "[Trigger] Draw 2 cards.",
}  # fmt: skip
REPRINT = ENGLISH | {"id": f"{NUMBER}_p1"}
JAPANESE = ENGLISH | {
    "name": "しお",
    "effect": "【ブロッカー】<br>【登場時】ためしに相手の1枚までを-2000。",
    "trigger": "【トリガー】ためしに2枚ひく。",
}
KOREAN = {
    "cardNo": NUMBER,
    "name": "소금",
    "effect": "EVENT / RED\nCost 2\n\n【블로커】\n【등장 시】 시험 삼아 1장까지 -2000.\n[Trigger]\n시험 삼아 2장.",
}


def reworded(old, new):
    return ENGLISH | {"effect": ENGLISH["effect"].replace(old, new)}


@pytest.fixture
def load(tmp_path, data):
    """Imports each record from a file of its own."""

    def run(*records, into=data):
        for record in records:
            path = tmp_path / f"{len(list(tmp_path.glob('*.json')))}.json"
            path.write_text(json.dumps([record]))
            import_path(path, into)
        return open_library(into)

    return run


@pytest.mark.parametrize(
    "others",
    [
        [
            REPRINT | {"power": 8000, "counter": 1000},
            REPRINT | {"id": f"{NUMBER}_r1", "power": 8000},
        ],
        [
            REPRINT | {"effect": "[Rush]<br>[On Play] Draw 1 card.<br>[On K.O.] Draw 1 card."},
            KOREAN,
        ],
        [REPRINT | {"trigger": None, "effect": "[Blocker]"}, KOREAN | {"name": "고운 소금"}],
        [ENGLISH | {"power": 9000}, JAPANESE],
        [reworded("2000", "3000"), JAPANESE],
    ],
    ids=["figures", "another card's text", "cut short", "two lists", "two texts"],
)
def test_the_good_print_stands_in_every_order(load, tmp_path, others):
    good = load(ENGLISH, into=tmp_path / "alone")[NUMBER]
    orders = enumerate(permutations([ENGLISH, *others]))
    libraries = [load(*order, into=tmp_path / f"order-{at}") for at, order in orders]
    assert good.automated and libraries[0][NUMBER] == good
    assert all(library.store == libraries[0].store for library in libraries)


def test_prints_that_disagree_are_told_until_another_language_settles_it(load):
    library = load(ENGLISH, REPRINT | {"power": 8000, "trigger": "[Trigger] Draw 3 cards."})
    assert library.doubts(NUMBER) == [
        "ZZ01-002: the power has 3000, but 8000 in another print.",
        "ZZ01-002: the Trigger has 2, but 3 in another print.",
    ]
    set_language("ko")
    assert (
        library.doubts(NUMBER)[0] == "ZZ01-002: 파워가 다른 판본과 달라요(여기: 3000, 그쪽: 8000)."
    )
    assert load(JAPANESE).doubts(NUMBER) == []


@pytest.mark.parametrize("witness", [JAPANESE, KOREAN], ids=["Japanese", "Korean"])
@pytest.mark.parametrize(
    ("faulty", "timing", "told"),
    [
        (reworded("On Play", "When Attacking"), "On Play", "has [When Attacking], but [On Play]"),
        (reworded("2000", "3000"), "On Play", "has -3000, but -2000"),
        (reworded("[On Play]", "[DON!! x1] [On Block]"), "On Play", "[DON!! x1] [On Block]"),
        (reworded("−2000", "+2000"), "On Play", "has 2000, but -2000"),
        (ENGLISH | {"effect": "[Blocker]"}, "On Play", "has nothing, but [On Play]"),
        (ENGLISH | {"trigger": None}, "Trigger", "the Trigger has nothing"),
    ],
)
def test_text_that_another_language_contradicts_is_left_to_the_players(
    load, witness, faulty, timing, told
):
    assert load(faulty)[NUMBER].automated
    library = load(witness)
    card, (doubt,) = library[NUMBER], library.doubts(NUMBER)
    assert told in doubt and doubt.endswith("It is left to the players.")
    assert [text.split("]")[0] for text in card.unread] == [f"[{timing}"]
    assert card.keywords == ("Blocker",)
    assert [a.timings[0].label for a in card.abilities] == ["On Play", "Trigger"]


def test_only_the_original_can_show_that_the_english_says_too_much(load):
    short = {"effect": "【블로커】\n【등장 시】 시험 삼아 1장 -2000."}
    library = load(ENGLISH, KOREAN | short)
    assert library[NUMBER].automated and len(library.doubts(NUMBER)) == 1
    library = load(JAPANESE | {"effect": JAPANESE["effect"].replace("まで", ""), "trigger": None})
    assert len(library[NUMBER].unread) == 1 and len(library.doubts(NUMBER)) == 2


def test_a_language_that_agrees_outweighs_one_that_does_not(load):
    library = load(ENGLISH, JAPANESE, KOREAN | {"effect": "【속공】"})
    assert library[NUMBER].automated and library.doubts(NUMBER) == []


def test_a_figure_that_the_original_contradicts_is_told(load):
    assert load(ENGLISH | {"attributes": ["Ranged"]}, JAPANESE).doubts(NUMBER) == [
        "ZZ01-002: the attribute has Ranged, but Slash in the Japanese list."
    ]


@pytest.mark.parametrize("end", [" </slash>", "<br></strike>", " <", " &lt"])
def test_text_that_ends_in_stray_markup_is_not_automated(load, end):
    assert not load(ENGLISH | {"effect": ENGLISH["effect"] + end})[NUMBER].automated
    assert load(REPRINT)[NUMBER].automated


def test_a_released_store_keeps_its_cards_against_a_faulty_reprint(load, data):
    card = vars(load(ENGLISH).printed[NUMBER])
    overlays = {"ko": {NUMBER: ["소금", "Cost 7 【블로커】 [Trigger] 2장", ""]}}
    shutil.rmtree(data)
    (path := data / "onepiece" / "cards.json").parent.mkdir(parents=True)
    path.write_text(json.dumps({"format": 1, "cards": [card], "overlays": overlays}))
    library = load(REPRINT | {"power": 8000})
    assert (library[NUMBER].power, library[NUMBER].automated) == (3000, True)
    assert library.overlay(NUMBER, "ko") == tuple(overlays["ko"][NUMBER])
    assert load(ENGLISH | {"power": 8000}).doubts(NUMBER) == []


ERRATA = """[zz01-002]
Power = 4000
colours = "Red/Green"
trigger = '''
[Trigger] Draw 2 cards.
'''
"""


def test_errata_correct_a_card_and_outlast_imports(load, cli, tmp_path):
    assert not load(ENGLISH | {"trigger": None}, JAPANESE)[NUMBER].automated
    assert "Japanese list" in cli("onepiece", "explain", NUMBER).out
    (path := tmp_path / "errata.toml").write_text(f"{ERRATA}[ZZ09-009]\ncost = 1", "utf-16")
    status, out, err = cli("onepiece", "import", path)
    assert (status, out) == (0, "Corrected cards: 2.\n") and "ZZ09-009 is not among" in err
    library = load(REPRINT | {"trigger": None})
    card = library[NUMBER]
    assert (card.power, card.colors, card.automated) == (4000, ("red", "green"), True)
    assert cli("onepiece", "coverage", "--json").records[0]["doubts"] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ERRATA}[ZZ01-003]\ncost = 1\nPower = 'lots'", "line 9: power cannot be 'lots'"),
        ("[ZZ01-002]\npwoer = 1", "line 2: a card has no 'pwoer'"),
        ("\n[Salt]\ncost = 1", "line 3: this does not stand under a card's heading"),
        ("[ZZ01-002]\neffect = Draw.", "line 2: this is not valid TOML"),
    ],
)
def test_a_mistake_in_the_errata_is_named_and_costs_the_kiosk_no_card(load, data, text, message):
    load(ENGLISH)
    (data / "onepiece" / "errata.toml").write_text(text)
    with pytest.raises(BadInput, match=message):
        open_library(data)
    collection = Collection(data, (told := []).append)
    assert collection.library[NUMBER].power == 3000 and "errata.toml" in told[0]


def test_the_shared_lists_in_either_order(shared, real_data, data, tmp_path):
    main, more = shared / "onepiece" / "cards", shared / "onepiece" / "more"
    import_path(more / "english", shutil.copytree(real_data, other := tmp_path / "other"))
    import_path(more / "english", data)
    import_path(main, data)
    assert read_store(data) == read_store(other)
    assert read_store(data).cards["EB01-023"].power == 6000
    import_path(more / "japanese", data)
    library = open_library(data)
    doubts = library.store.doubts
    by_hand = {number for number in doubts if any(doubt.stand_in for doubt in doubts[number])}
    assert by_hand == {"OP04-042", "OP06-026", "OP09-058", "OP11-020", "ST07-017"}
    assert doubts.keys() - by_hand == {"OP06-004", "OP06-032", "OP06-105", "P-008", "P-010"}
    assert library["OP11-020"].abilities[0].timings[0].label == "Main"
    assert "trigger" in library["ST07-017"].listeners


def test_a_known_fault_is_told_until_a_list_or_the_operator_corrects_the_card(real_cards):
    store = real_cards.store
    assert all("known to be wrong" in real_cards.doubts(number)[0] for number in known_faults())
    corrected = Library(store, errata={"OP06-034": {"types": ("A",)}})
    assert corrected["OP06-034"].types == ("A",) and not corrected.doubts("OP06-034")
    relisted = store.cards | {"OP06-034": replace(store.cards["OP06-034"], types=("A",))}
    assert not Library(replace(store, cards=relisted)).doubts("OP06-034")
