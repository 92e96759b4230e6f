"""The guided first game: its stacked decks, and the pages that it shows before they matter."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from engine.onepiece.decks import Deck
from engine.onepiece.effects import KEYWORDS
from engine.onepiece.kinds import MoveKind
from engine.onepiece.state import MAX_CHARACTERS
from engine.onepiece.views import View
from pi_table.games.onepiece.cards.checking import check
from pi_table.games.onepiece.cards.decklists import read_decklist
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library, practice_text
from pi_table.games.onepiece.words import glossary
from pi_table.locale import N_, _

LIFE = 3
_FIRST_BATTLE = 3  # the first turn on which anybody can attack
# From the top: five cards for the hand, three for Life, and then the draws.
_STACKED = (
    "002 004 008 013 005  009 003 005  006 009 010 011 014 012 007",
    "016 017 028 024 025  020 019 023  018 024 025 028 016 017 019",
)
_EXAMPLES = {
    "Rush": "008",
    "Rush: Character": "006",
    "Blocker": "004",
    "Double Attack": "010",
    "Banish": "023",
    "Unblockable": "020",
    "Trigger": "005",
}
_TIMINGS = {
    "011": "[On Play]",
    "007": "[When Attacking]",
    "014": "[Activate: Main]",
    "017": "[On K.O.]",
}


class Panel(NamedTuple):
    """Its picture is "DON!!", a colour, a sign after "#", or the end of a practice card's number,
    which " rested" may follow."""

    picture: str
    heading: str
    text: str


class Page(NamedTuple):
    title: str
    line: str
    panels: list[Panel]
    diagram: Literal["", "card", "mat"] = ""  # drawn in place of panels


def lesson_decks() -> list[Deck]:
    """The practice decks, whatever was imported over their numbers."""
    library, decks = Library(), []
    for name, stacked in zip(PRACTICE_DECKS, _STACKED, strict=True):
        deck = check(read_decklist(practice_text(f"{name}.txt"), name, library), library).deck
        assert deck
        rest = list(deck.cards)
        top = [rest.pop(rest.index(library[f"PT01-{end}"])) for end in stacked.split()]
        mixed = [card for start in range(4) for card in rest[start::4]]
        decks.append(Deck(replace(deck.leader, life=LIFE), (*top, *mixed)))
    return decks


def _term(picture: str, term: str) -> Panel:
    meanings = glossary.BASICS | glossary.KEYWORDS | glossary.TIMINGS | glossary.COLOURS
    return Panel(picture, _(term), _(meanings[term]))


def _numbered(*steps: tuple[str, str]) -> list[Panel]:
    return [Panel(f"#{n}", _(heading), _(text)) for n, (heading, text) in enumerate(steps, 1)]


def _first_pages() -> dict[str, Page]:
    return {
        "goal": Page(
            _("Your first game"),
            _(
                "You play Red against the bot. It is short: the decks are stacked, and each Leader has 3 Life."
            ),
            [
                _term("001", "How to win"),
                _term("#♥", "Life"),
                Panel(
                    "#?",
                    _("You decide"),
                    _("Touch a card, or use the buttons. If you are stuck, Hint is under More."),
                ),
            ],
        ),
        "types": Page(
            _("Five kinds of card"),
            "",
            [
                _term("001", "Leader"),
                _term("002", "Character"),
                _term("012", "Event"),
                _term("014", "Stage"),
                Panel("DON!!", _("DON!!"), _("It pays for cards, or adds power.")),
            ],
        ),
        "card": Page(
            _("How to read a card"), _("Real cards are laid out the same way."), [], "card"
        ),
        "mat": Page(_("Where the cards go"), _("This is your half of a real table."), [], "mat"),
        "building": Page(
            _("Deck building"),
            _("The practice decks are built already."),
            [
                Panel("#1", _("Leader"), _("It sets the colours that the deck may use.")),
                Panel(
                    "#50",
                    _("pile::Deck"),
                    _("Characters, Events and Stages. At most 4 may share a card number."),
                ),
                Panel("#10", _("DON!! deck"), _("They are all alike, and are never shuffled.")),
                Panel(
                    "#♥",
                    _("Two colours"),
                    _("A Leader with two colours may use both, but usually has 4 Life, not 5."),
                ),
            ],
        ),
        "set-up": Page(
            _("Set-up"),
            _("With real cards, you do this yourselves."),
            _numbered(
                (
                    N_("First or second"),
                    N_("The winner of rock-paper-scissors chooses to go first or second."),
                ),
                (N_("Hand"), N_("Draw 5 cards.")),
                (N_("Mulligan"), N_("Once, you may shuffle them back and draw 5 new ones.")),
                (N_("Life"), N_("Lay out your Leader's Life from the deck, face down.")),
            ),
        ),
    }


def _playing_pages() -> dict[str, Page]:
    return {
        "active": Page(
            _("Active and rested"),
            _("A card with a green outline can be used. Touch it, or drag it onto the field."),
            [
                Panel("002", _("Active"), _("Upright. It can attack, block or pay.")),
                Panel(
                    "002 rested",
                    _("Rested"),
                    _("Sideways, until your next turn. Only a rested Character can be attacked."),
                ),
                Panel("DON!!", _("Pay a cost"), _("Rest as many DON!! as the card costs.")),
            ],
        ),
        "phases": Page(
            _("The five phases"),
            _("The table does all but the Main Phase for you. Nobody attacks on their first turn."),
            _numbered(
                (
                    N_("Refresh"),
                    N_("Your given DON!! come back, and all your cards become active."),
                ),
                (N_("phase::Draw"), N_("Draw 1 card, except on the very first turn.")),
                (N_("DON!!"), N_("Add 2 DON!!, or 1 on the very first turn.")),
                (N_("Main"), N_("Play cards, give DON!! and attack, in any order.")),
                (N_("End"), N_("The turn passes.")),
            ),
        ),
        "DON!!": Page(
            _("DON!!"),
            _("You have more each turn, up to 10."),
            [
                Panel(
                    "DON!!",
                    _("Give DON!!"),
                    _("Each one that you give to a card adds 1000 power during your turn."),
                ),
                Panel(
                    "013",
                    _("Save some"),
                    _("DON!! that stay active can pay for a Counter Event in the other turn."),
                ),
            ],
        ),
        "battle": Page(
            _("Battle"),
            _("To attack, drag your card onto the other Leader, or onto a rested Character."),
            _numbered(
                (N_("Attack Step"), N_("Rest your Leader or a Character, and choose its target.")),
                (N_("Block Step"), N_("The defender may rest a Blocker to take the attack.")),
                (N_("Counter Step"), N_("The defender may add power from the hand.")),
                (
                    N_("Damage Step"),
                    N_(
                        "With equal or more power, a Leader loses 1 Life, or a Character is K.O.'d."
                    ),
                ),
            ),
        ),
        "Trigger": Page(
            _("When a Leader is hit"),
            _("The bot's Life cards work the same way."),
            [_term("#♥", "Life"), _term(_EXAMPLES["Trigger"], "[Trigger]")],
        ),
        "timings": Page(
            _("When effects happen"),
            _("The glossary has them all. It is under More, in any game."),
            [_term(end, term) for end, term in _TIMINGS.items()],
        ),
        "marks": Page(
            _("DON!! in a card's text"),
            _("The bot's cards have both of these."),
            [_term("015", "[DON!! x1]"), _term("024", "DON!! −1")],
        ),
        "sixth": Page(
            _("A full field"),
            "",
            [
                Panel(
                    "#6",
                    _("The sixth Character"),
                    _(
                        "There is room for 5. To play a sixth, trash one of yours. That is not a K.O."
                    ),
                )
            ],
        ),
        "counters": Page(
            _("When you are attacked"),
            _("The bar in the middle says how much power you need to stop it."),
            [
                _term("003", "Counter value"),
                _term("013", "[Counter]"),
                Panel(
                    "#♥",
                    _("Or take the hit"),
                    _("A Life card goes to your hand, so early hits give you cards."),
                ),
            ],
        ),
    }


def _last_pages(seen: Collection[str]) -> dict[str, Page]:
    unmet = [_term(end, f"[{word}]") for word, end in _EXAMPLES.items() if word not in seen]
    colours = [_term(colour.lower(), colour) for colour in glossary.COLOURS]
    return {
        **{
            f"keywords {start}": Page(_("More keywords"), "", unmet[start : start + 4])
            for start in range(0, len(unmet), 4)
        },
        "colours": Page(
            _("The six colours"), _("A Leader has one or two. Each is good at something."), colours
        ),
    }


def _mattering(view: View) -> Iterator[str]:
    """Each page is due just before the first move, the bot's included, that could need it.

    Those that only a game with real cards needs wait for the end.
    """
    own = view.sides[0]
    prompt = view.prompt if view.prompt and view.prompt.seat == view.seat else None
    yield "goal"
    if own.hand:
        yield "card"
    if view.turn:
        yield "active"
    has_had_a_turn = own.turns > 1 or (own.turns and view.active != view.seat)
    if has_had_a_turn or own.active_don < len(own.dons):
        yield from ("types", "timings")
        if view.turn > 1:
            yield "DON!!"
    if has_had_a_turn and view.turn != _FIRST_BATTLE:  # which has pages enough
        yield "phases"
    if view.turn >= _FIRST_BATTLE:
        yield "battle"
        if view.battle or view.active != view.seat:
            yield "Trigger"
        if view.active != view.seat:
            yield from ("counters", "marks")
    if any(len(side.characters) >= MAX_CHARACTERS - 1 for side in view.sides):
        yield "sixth"
    playable = (
        {move.card for move in prompt.options if move.kind == MoveKind.PLAY} if prompt else ()
    )
    near = [seen for seen in view.hand if seen.uid in playable]
    near += [seen for side in view.sides for seen in side.characters]
    yield from (word for word in KEYWORDS if any(word in seen.keywords for seen in near))


def due(view: View, seen: Collection[str]) -> tuple[str, Page] | None:
    """The next page to show, and the name by which it is remembered as seen."""
    if view.outcome:
        unseen = (_first_pages() | _playing_pages() | _last_pages(seen)).items()
        return next(((name, page) for name, page in unseen if name not in seen), None)
    name = next((name for name in _mattering(view) if name not in seen), None)
    if name in KEYWORDS:
        return name, Page(_("A new keyword"), "", [_term(_EXAMPLES[name], f"[{name}]")])
    return (name, (_first_pages() | _playing_pages())[name]) if name else None
