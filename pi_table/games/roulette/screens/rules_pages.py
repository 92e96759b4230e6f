"""The rules of One Card Roulette, in pictures."""

from engine.roulette.effects import attack_value
from engine.roulette.house import STANDARD, HouseRules
from pi_table.flipping.look import RulesPage
from pi_table.games.roulette.words import penalty_name
from pi_table.locale import _
from pi_table.ui.cards import BACK


def _kept(panels: list[tuple[object, str, str, str]]) -> list[tuple[str, str, str]]:
    return [(cards, heading, text) for holds, cards, heading, text in panels if holds]


def _basics(house: HouseRules, *, for_reward: bool) -> RulesPage:
    joker = _("Picked!"), _("Flip the colour joker, and the round ends on you.")
    if for_reward:
        joker = _("Winner!"), _("Flip the colour joker, and the prize is yours.")
    reverse = _("Play turns the other way. With two players it does nothing.")
    panels: list[tuple[object, str, str, str]] = [
        (True, "CJ", *joker),
        (house.king, "KS", _("Again"), _("You flip one more.")),
        (house.queen, "QH", _("Reverse"), reverse),
        (house.jack, "JD", _("Skip"), _("The next player is skipped.")),
    ]
    line = _("Most cards just pass the turn on. These do more.")
    if house.cards != STANDARD.cards:
        line += " " + _("The deck has only {count} cards.", count=house.cards)
    return _("Flip one card each"), line, _kept(panels)


def _attacks(house: HouseRules) -> RulesPage:
    joker = _("The black joker. Only ♠A answers it.") if house.spade_ace else _("Black joker")
    texts = {
        "2H": _("Any 2."),
        "AD": _("The ace of ♥, ♦ or ♣."),
        "AS": _("The ace of spades."),
        "BJ": joker,
    }
    values = {card: attack_value(card, house) for card in texts}
    panels = [(card, f"+{value}", texts[card]) for card, value in values.items() if value]
    return _("Attacks"), _("The next player must answer, or flip that many cards."), panels


def _answers(house: HouseRules, *, for_reward: bool) -> RulesPage:
    same = _("An attack card of the same rank or suit passes a bigger stack on.")
    penalty = _("Any other card: flip them all. Only the last one and the colour joker act.")
    pair = "AH 2H" if house.two and house.ace else "2C 2H" if house.two else "AD AH"
    black = "2C" if house.two else "AC" if house.ace else "AS"
    has_suits = house.two or house.ace or house.spade_ace
    panels: list[tuple[object, str, str, str]] = [
        (house.two or house.ace, pair, _("Counter"), same),
        (
            house.black_joker and has_suits,
            f"{black} BJ",
            _("Counter"),
            _("The black joker counters a ♠ or ♣ attack."),
        ),
        (
            house.block and has_suits,
            f"{black} 3{black[-1]}",
            _("Block"),
            _("The 3 of the same suit wipes the stack out."),
        ),
        (True, f"{black if has_suits else 'BJ'} 9H", penalty_name(for_reward=for_reward), penalty),
    ]
    line = _("You get one card to answer with.")
    if for_reward:
        line += " " + _("Every card that you flip is a chance to win.")
    return _("Under attack"), line, _kept(panels)


def _why_the_starter_is_drawn(*, for_reward: bool) -> str:
    if for_reward:
        return _("Early seats win a little more often, so the starter is drawn for every round.")
    return _("Early seats are picked a little more often, so the starter is drawn for every round.")


def pages(house: HouseRules = STANDARD, *, for_reward: bool = False) -> list[RulesPage]:
    attacks = _attacks(house)
    return [
        _basics(house, for_reward=for_reward),
        *([attacks, _answers(house, for_reward=for_reward)] if attacks[2] else []),
        (
            _("Why it is fair"),
            _("Nobody makes a choice, so nobody can play better or worse."),
            [
                (
                    BACK,
                    _("One shuffle"),
                    _(
                        "The virtual deck is shuffled once, with the system's secure randomness. Nobody can see its order."
                    ),
                ),
                (
                    "7C",
                    _("A drawn starter"),
                    _why_the_starter_is_drawn(for_reward=for_reward),
                ),
                (
                    "CJ",
                    _("No second try"),
                    _("Each flip is saved before it is shown. Pulling the plug changes no card."),
                ),
            ],
        ),
    ]
