"""A scenario for each thing that the grammar can say. All of them start from the same board."""

# One case a line.
# ruff: noqa: E501

from engine.onepiece.views import view
from tests.engine.onepiece.table import (
    ACTIVE_DON,
    FILLER,
    Table,
    block,
    card,
    event,
    given,
    leader,
    rested,
    stage,
)

CHIEF = leader(name="Chief", types=("Old Crew",), attributes=("Slash",), colors=("red", "blue"))
MATE = card(name="Mate", cost=2, power=5000, types=("Crew",))
COOK = card(name="Cook", cost=4, power=6000, colors=("blue",), counter=1000)
GUARD = card("[Blocker]", name="Guard", cost=3, power=2000)
RAIDER = card(name="Raider", cost=5, power=4000, attributes=("Ranged",))
GUEST = card(name="Guest", cost=3, trigger="[Trigger] Draw 1 card.")
SPELL = event("[Main] Draw 2 cards.", cost=2)
TOP, LOST, SHIP = card(name="Top", cost=6), card(name="Mate"), stage(name="Ship")


def board(*more, hand=()):
    """A: Mate with 1 DON!!, a rested Cook, 4 active and 2 rested DON!!. B: Guard, a rested Raider."""
    a = {"leader": CHIEF, "field": [given(MATE, 1), rested(COOK), *more], "stage": SHIP}
    a |= {"hand": [*hand, GUEST, SPELL], "deck": [TOP], "trash": [LOST], "don": 4, "rested_don": 2}
    return Table(a, {"field": [GUARD, rested(RAIDER)], "hand": [FILLER] * 2, "life": 2, "don": 3})


def refused(t, rule, act, *arguments, **more):
    return t.refuses(rule, act, *arguments, **more) is t


# The text of a free [Main] Event, the answers, and what must then be true.
ACTIONS = [
    ("Draw 2 cards.", [], lambda t: t.area(TOP) == "hand" and len(t.a.hand) == 4),
    ("Your opponent draws 1 card.", [], lambda t: len(t.b.hand) == 3),
    ("Draw 1 card for each of your Characters. Then, trash the same number of cards from your hand.", [GUEST, TOP], lambda t: t.a.sizes == (2, 3, 4)),
    ("K.O. up to 1 of your opponent's rested Characters.", [RAIDER], lambda t: t.offered() == {RAIDER} and t.area(RAIDER) == "trash"),
    ("K.O. up to 2 Characters with a total power of 7000 or less.", [MATE], lambda t: t.offered(at=1) == set() and t.area(MATE) == "trash"),
    ("K.O. or rest up to 1 of your opponent's Characters.", [GUARD, 1], lambda t: t[GUARD].rested),
    ("Return up to 1 Character to the owner's hand or the bottom of their deck.", [GUARD, 1], lambda t: t.b.deck[-1].card is GUARD),
    ("Add up to 1 Character to the top or bottom of the owner's Life cards face-up.", [GUARD, "bottom"], lambda t: t.b.life[-1].card is GUARD and t.b.life[-1].face_up),
    ("Place 2 cards from your hand at the top of your deck in any order.", [SPELL], lambda t: [p.card for p in t.a.deck[:3]] == [SPELL, GUEST, TOP]),
    ("Trash up to 2 cards from the top of your deck. Your Leader gains +1000 power during this turn for every card trashed.", [2], lambda t: t.power(CHIEF) == 7000),
    ("Return 1 of your currently given DON!! cards to your cost area rested.", [], lambda t: (t[MATE].don, t.a.rested) == (0, 3)),
    ("Your opponent returns 2 DON!! cards from their field to their DON!! deck.", [], lambda t: t.b.dons == 1),
    ("Return DON!! cards from your field to your DON!! deck until you have the same number of DON!! cards on your field as your opponent.", [ACTIVE_DON] * 4, lambda t: t.a.dons == 3),
    ("Trash cards from the top of your Life cards until you have 1 Life card.", [], lambda t: len(t.a.life) == 1),
    ("Play up to 1 [Guest] and up to 1 [Mate] from your hand or trash rested.", [GUEST, LOST], lambda t: t[GUEST].rested and t[LOST].rested),
    ("Play up to 2 Character cards with different card names from your deck. Then, shuffle your deck.", [FILLER, TOP], lambda t: t.offered(at=1) == {TOP} and "shuffle" in t.kinds),
    ("Choose up to 2 Character cards from your hand or trash. Play 1 card and play the other card rested.", [GUEST, LOST, LOST], lambda t: (t[LOST].rested, t[GUEST].rested) == (False, True)),
    ("Play 1 Character card from your trash. Then, return the Character played by this effect to the owner's hand at the end of this turn.", [], lambda t: t.area(LOST) == "character" and t.end().area(LOST) == "hand"),
    ("Your opponent plays up to 1 Character card from their hand.", [FILLER], lambda t: len(t.b.field) == 3 and t.asked[0][0].seat == 1),
    ("Return 1 of your blue Characters to the owner's hand. Then, play up to 1 Character card from your hand that is a different color than the returned Character.", [GUEST], lambda t: t.offered() == {GUEST}),
    ("Activate up to 1 Event with a cost of 2 or less from your hand.", [SPELL], lambda t: (len(t.a.hand), t.a.active) == (3, 4)),
    ("Rest up to 2 of your opponent's DON!! cards or Characters.", [GUARD, ACTIVE_DON], lambda t: t[GUARD].rested and t.b.active == 2),
    ("Rest any number of your DON!! cards. For every DON!! card rested this way, your Leader gains +1000 power during this turn.", [3], lambda t: (t.a.active, t.power(CHIEF)) == (1, 8000)),
    ("Set up to 1 of your Characters and up to 3 of your DON!! cards as active.", [COOK, 2], lambda t: not t[COOK].rested and t.a.active == 6),
    ("Turn 1 card from the top of your Life cards face-up.", [], lambda t: [p.face_up for p in t.a.life] == [True, False, False]),
    ("Give your Leader and 1 Character up to 1 rested DON!! card each.", [COOK, 1, 1], lambda t: (t[CHIEF].don, t[COOK].don, t.a.rested) == (1, 1, 0)),
    ("Give up to 1 of your currently given DON!! cards to your Leader.", [1], lambda t: (t[CHIEF].don, t[MATE].don) == (1, 0)),
    ("Add up to 2 DON!! cards from your DON!! deck and rest them.", [2], lambda t: (t.a.active, t.a.rested) == (4, 4)),
    ("Look at 1 card from the top of your opponent's deck.", [], lambda t: t.kinds == ["look"]),
    ("Look at up to 1 card from the top of your or your opponent's Life cards and trash it.", [1, 1], lambda t: (len(t.a.life), len(t.b.life)) == (3, 1)),
    ("Look at 3 cards from the top of your deck; reveal up to 1 [Top] and add it to your hand. Then, trash the rest.", [TOP], lambda t: t.a.sizes == (3, 3, 4)),
    ("Choose a cost and reveal 1 card from the top of your deck. If the revealed card has the chosen cost, draw 1 card.", [6], lambda t: t.area(TOP) == "hand"),
    ("Choose a cost and reveal 1 card from the top of your deck. If the revealed card has the chosen cost, draw 1 card.", [5], lambda t: t.area(TOP) == "deck"),
    ("Each player trashes 1 card from their hand.", [GUEST, FILLER], lambda t: (len(t.a.hand), len(t.b.hand), t.asked[1][0].seat) == (1, 1, 1)),
    ("Shuffle your hand into your deck and draw 1 card.", [], lambda t: (len(t.a.hand), len(t.a.deck), t.area(SPELL)) == (1, 21, "hand")),
    ("If you have 9 Life cards, draw 1 card. Otherwise, rest your Leader.", [], lambda t: t[CHIEF].rested and t.area(TOP) == "deck"),
    ("If you have 3 Life cards, draw 1 card. Otherwise, rest your Leader.", [], lambda t: not t[CHIEF].rested and t.area(TOP) == "hand"),
    ("All of your Characters gain +1000 power during this turn for every DON!! card given to that Character.", [], lambda t: (t.power(MATE), t.power(COOK)) == (7000, 6000)),
    ("Select 1 [Raider]. Up to 1 of your Characters' base power becomes the same as the selected Character's power during this turn.", [COOK], lambda t: t.power(COOK) == 4000),
    ("You cannot activate Events during this turn.", [], lambda t: refused(t, "R80", t.play, SPELL) and t.play(GUEST).area(GUEST) == "character"),
    ("Deal 1 damage to your opponent.", [], lambda t: t.b.sizes == (3, 1, 0)),
    ("You take 1 damage.", [], lambda t: t.a.sizes == (3, 2, 2)),
    ("You win the game.", [], lambda t: t.game.outcome == (0, "card")),
    ("Take an extra turn after this one.", [], lambda t: t.end().game.active == 0),
    ("Your opponent chooses one:\n• Draw 1 card.\n• Draw 2 cards.\nThen, rest your Leader.", [0], lambda t: t.asked[0][0].seat == 1 and len(t.a.hand) == 3 and t[CHIEF].rested),
    ("Your opponent may trash 1 card from their hand. If they do not, draw 1 card.", ["no"], lambda t: (len(t.a.hand), len(t.b.hand)) == (3, 2)),
    ("You may trash 1 card from your hand and rest 9 of your DON!! cards. If you do, draw 1 card.", [], lambda t: len(t.a.hand) == 2 and t.a.active == 4),
    ("K.O. up to 1 of your opponent's Characters with a cost of 3 or less. If you have a Stage, you may select your opponent's Character with a cost of 5 or less instead.", [0, RAIDER], lambda t: t.area(RAIDER) == "trash"),
    ("Your opponent rests 1 of their active DON!! cards at the start of their next Main Phase.", [], lambda t: t.b.rested == 0 and t.end().b.rested == 1),
    ("At the start of your next Main Phase, rest your Leader.", [], lambda t: not t.end()[CHIEF].rested and t.end()[CHIEF].rested),
    ("Select up to 2 of your opponent's Characters, and give 1 Character −3000 power and the other −1000 power during this turn.", [GUARD, RAIDER, RAIDER], lambda t: (t.power(RAIDER), t.power(GUARD)) == (1000, 1000)),
    ("Swap the base power of 2 of your Characters with each other during this turn.", [], lambda t: (t.power(MATE), t.power(COOK)) == (7000, 5000)),
    ("Your Leader's base power becomes the same as the total power of your opponent's Characters during this turn.", [], lambda t: t.power(CHIEF) == 6000),
    ("Set the base cost of all of your Characters to 9 during this turn.", [], lambda t: t.cost(MATE) == 9),
    ("Set the power of your opponent's Leader to 0 during this turn.", [], lambda t: t.power(t.b.leader) == 0),
    ("Set the cost of up to 1 Character to 0 during this turn.", [RAIDER], lambda t: t.cost(RAIDER) == 0),
    ("Your Leader gains [Banish] or [Double Attack] during this turn.", [1], lambda t: t.has(CHIEF, "Double Attack") and not t.has(CHIEF, "Banish")),
    ("Your Leader gains the <Wisdom> attribute during this turn. Then, rest all of your <Wisdom> attribute cards.", [], lambda t: t[CHIEF].rested),
    ("Negate the effect of up to 1 Character and give that card +1 cost during this turn.", [GUARD], lambda t: not t.has(GUARD, "Blocker") and t.cost(GUARD) == 4),
    ("None of your opponent's Characters can be K.O.'d in battle by <Slash> attribute cards during this turn.", [], lambda t: t.attack(at=RAIDER).area(RAIDER) == "character" and t.attack(MATE, at=RAIDER).area(RAIDER) == "trash"),
    ("All of your Characters cannot be removed from the field by effects during this turn. Then, trash all Characters.", [], lambda t: (len(t.a.field), len(t.b.field)) == (2, 0)),
    ("Up to 1 of your opponent's Characters cannot be rested during this turn.", [GUARD], lambda t: "block" not in t.attack().kinds),
    ("Up to 1 of your opponent's Characters cannot activate [Blocker] during this turn.", [GUARD], lambda t: "block" not in t.attack().kinds),
    ("Your opponent cannot activate a [Blocker] Character that has 1000 or less power during this turn.", [], lambda t: "block" in t.attack().kinds),
    ("Your opponent cannot activate the [Blocker] of any Character with a cost of 3 or less during this turn.", [], lambda t: "block" not in t.attack().kinds),
    ("Your Leader can also attack active Characters during this turn.", [], lambda t: t.attack(at=GUARD).area(GUARD) == "trash"),
    ("Your Leader cannot attack your opponent's Characters during this turn.", [], lambda t: refused(t, "R79", t.attack, at=RAIDER) and len(t.attack().b.life) == 1),
    ("Play 1 Character card from your trash. It gains [Rush] and cannot attack a Leader on the turn in which it is played during this turn.", [], lambda t: refused(t, "R79", t.attack, LOST) and t.attack(LOST, at=RAIDER)[LOST].rested),
    ("You cannot attack any card other than the Character [Raider] during this turn.", [], lambda t: refused(t, "R79", t.attack) and t.attack(at=RAIDER).area(RAIDER) == "trash"),
    ("Select all of your opponent's Characters. Until the end of your opponent's next turn, none of the selected Characters can attack unless your opponent trashes 3 cards from their hand whenever they attack.", [], lambda t: not t.end().attack(RAIDER).b.hand and refused(t, "R79", t.attack, GUARD)),
    ("Up to 1 of your opponent's rested Characters will not become active in your opponent's next Refresh Phase.", [RAIDER], lambda t: t.end()[RAIDER].rested),
    ("Your Leader gains +1000 power until the end of your next turn.", [], lambda t: [t.end().power(CHIEF) for _ in "abc"] == [6000, 6000, 5000]),
    ("Your Leader gains +1000 power until the start of your next turn.", [], lambda t: [t.end().power(CHIEF) for _ in "ab"] == [6000, 5000]),
    ("Your Leader gains +1000 power until the end of your opponent's next End Phase.", [], lambda t: [t.end().power(CHIEF) for _ in "ab"] == [6000, 5000]),
    ("Your Leader gains +1000 power until the start of your opponent's next turn.", [], lambda t: (t.power(CHIEF), t.end().power(CHIEF)) == (6000, 5000)),
    ("You cannot play Character cards with a cost of 3 or more during this turn.", [], lambda t: refused(t, "R80", t.play, GUEST)),
    ("You cannot play cards from your hand during this turn.", [], lambda t: refused(t, "R80", t.play, SPELL)),
    ("You cannot draw cards using your own effects during this turn.", [], lambda t: len(t.play(SPELL).a.hand) == 1),
    ("You cannot add Life cards to your hand using your own effects during this turn. Then, add 1 card from the top of your Life cards to your hand.", [], lambda t: len(t.a.life) == 3),
    ("You cannot set DON!! cards as active using Event effects during this turn. Then, set all of your DON!! cards as active.", [], lambda t: t.a.rested == 2),
    ("The next time you play a Character card from your hand during this turn, the cost will be reduced by 2.", [], lambda t: t.play(SPELL).play(GUEST).a.active == 1),
    ("If your Character would be K.O.'d in battle until the start of your next turn, you may draw 1 card instead.", [], lambda t: t.attack(MATE).end().attack(None, "yes", at=MATE).area(MATE, TOP) == "character hand"),
    ("K.O. 1 [Guard]. If your opponent's Character was K.O.'d during this turn, draw 1 card.", [], lambda t: t.area(TOP) == "hand"),
    ("If you have activated an Event with a cost of 0 during this turn, draw 1 card.", [], lambda t: t.area(TOP) == "hand"),
]  # fmt: skip

# The text of a Character that A has on the field, and what must be true of it.
CHARACTERS = [
    ("Give red Events in your hand −1 cost.", lambda t, c: (t.cost(SPELL), t.cost(GUEST)) == (1, 3)),
    ("The cost of playing Character cards from your hand will be reduced by 1.", lambda t, c: (t.cost(GUEST), t.play(GUEST).a.active) == (3, 2)),
    ("The Counter of all of your Character cards in your hand becomes +2000.", lambda t, c: [s.counter for s in view(t.game, 0).hand] == [2000, 0]),
    ("During your opponent's turn, this Character gains +1000 power.", lambda t, c: (t.power(c), t.end().power(c)) == (3000, 4000)),
    ("When your Leader attacks, you may rest this Character to activate this effect. Draw 1 card.", lambda t, c: t.attack(None, "yes")[c].rested and t.area(TOP) == "hand"),
    ("Your Character cards are played rested.", lambda t, c: t.play(GUEST)[GUEST].rested),
    ("Your [When Attacking] effects are negated.\n[When Attacking] Draw 1 card.", lambda t, c: t.attack(c).area(TOP) == "deck"),
    ("When your deck is reduced to 0, you win the game instead of losing.\n[When Attacking] Draw 20 cards.", lambda t, c: t.attack(c).game.outcome == (0, "deck")),
    ("Your face-up Life cards are placed at the bottom of your deck instead of being added to your hand.\n[End of Your Turn] Turn all of your Life cards face-up.", lambda t, c: t.end().attack().a.sizes == (2, 2, 1) and len(t.a.deck) == 21),
    ("1 DON!! card placed during your DON!! Phase is given to your Leader.", lambda t, c: (t.end().end()[CHIEF].don, t.a.active) == (1, 8)),
    ("All Characters do not become active in your and your opponent's Refresh Phases.", lambda t, c: t.end()[RAIDER].rested and t.end()[COOK].rested),
    ("This Character cannot attack unless you have 3 or more cards in your hand.", lambda t, c: refused(t, "R79", t.attack, c) and t.play(SPELL).attack(c)[c].rested),
    ("Also treat this card's type as {Crew} according to the rules.\nYour {Crew} type Characters gain +1000 power.", lambda t, c: t.power(c) == 4000),
    ("Once per turn, this Character cannot be K.O.'d by effects.\n[Activate: Main] ①: K.O. this Character.", lambda t, c: (t.activate(c).area(c), t.activate(c).area(c)) == ("character", "trash")),
    ("If this Character would be rested by an effect, you may draw 1 card instead.\n[Activate: Main] Rest this Character.", lambda t, c: not t.activate(c, "yes")[c].rested and t.area(TOP) == "hand"),
    ("[When Attacking] This Character gains +2000 power during this battle. Then, at the end of this battle, draw 1 card.", lambda t, c: (len(t.attack(c).b.life), t.power(c), t.area(TOP)) == (1, 3000, "hand")),
    ("[On Your Opponent's Attack] Change the attack target to this Character.", lambda t, c: t.end().attack().area(c) == "trash" and len(t.a.life) == 3),
    ("[On Your Opponent's Attack] This Character's base power becomes the same as the power of your opponent's attacking Leader or Character during this turn.", lambda t, c: t.end().attack(RAIDER).power(c) == 4000),
    ("[On Your Opponent's Attack] Rest all of your opponent's cards. Then, set all of your opponent's attacking Characters as active.", lambda t, c: not t.end().attack(RAIDER)[RAIDER].rested and t[GUARD].rested),
    ("At the end of a battle in which this Character battles your opponent's Character, K.O. the opponent's Character you battled with.", lambda t, c: t.attack(c, at=RAIDER).area(RAIDER) == "trash"),
    ("[Activate: Main] If this Character battles your opponent's Character during this turn, set this Character as active.", lambda t, c: not t.attack(c, at=RAIDER).activate(c)[c].rested),
    ("[Activate: Main] If this Character battles your opponent's Character during this turn, set this Character as active.", lambda t, c: t.attack(c).activate(c)[c].rested),
    ("When you attack, draw 1 card if you haven't drawn a card using this Character's effect during this turn.", lambda t, c: len(t.attack().attack(c).a.hand) == 3),
    ("[Activate: Main] You may trash 1 [Guest] from your hand or rest 9 of your DON!! cards: Draw 1 card.", lambda t, c: t.activate(c).area(GUEST, TOP) == "trash hand"),
    ("[Activate: Main] Trash 2 cards from your hand.\nWhen a card is trashed from your hand by an effect, draw cards equal to the number of cards trashed.", lambda t, c: t.activate(c).a.sizes == (2, 3, 3)),
]  # fmt: skip

# What follows "If", once true of the board and once false.
CONDITIONS = [
    ("your Leader is [Chief]", "your Leader is [Mate] or [Cook]"),
    ("your Leader has the {Old Crew} type", "your Leader has the {Crew} type"),
    ("your Leader's type includes \"Crew\"", "your Leader's type includes \"Navy\""),
    ("your Leader's card name includes \"hie\"", "your Leader is not [Chief]"),
    ("your Leader has the <Slash> attribute and is active", "your Leader is rested"),
    ("your Leader is [Mate] or multicolored", "your Leader is monocolored"),
    ("your Leader's colors include blue", "your Leader is green"),
    ("your Leader has 5000 power or more", "your Leader has 4000 base power or less"),
    ("you have 2 cards in your hand", "you have 3 or more cards in your hand"),
    ("you have 0 or 7 or more DON!! cards on your field", "you have 0 or 8 or more DON!! cards on your field"),
    ("you have any DON!! cards given", "your opponent has any DON!! cards given"),
    ("you have 4 active DON!! cards", "all of your DON!! cards are rested"),
    ("you have a Character with 1 or more DON!! cards given", "you have a Character with 2 or more DON!! cards given"),
    ("you have 3 rested cards", "your opponent has 2 or more rested cards"),
    ("you have [Mate] and [Ship]", "you have [Mate] and [Guard]"),
    ("you don't have [Guard]", "you don't have [Cook]"),
    ("you do not have 3 Characters", "you do not have 1 Character"),
    ("there is a Character with a cost of 0 or with a cost of 5 or more", "there is a Character with a cost of 6 to 9"),
    ("there is a [Blocker] Character with a base cost of 3 or 4", "you have a [Blocker] Character"),
    ("you have a Character with a +1000 Counter", "your opponent has a Character with a Counter"),
    ("you have a Character with no base effect", "you have a Character with a [Trigger]"),
    ("you have 2 Characters with different card names", "you have 3 or more Character cards with different card names in your trash or field"),
    ("you have 3 face-down Life cards", "you have a face-up Life card"),
    ("your opponent has less Life cards than you", "you have less Life cards than your opponent"),
    ("you and your opponent have a total of 5 or less Life cards", "you and your opponent have a total of 4 or less Life cards"),
    ("either you or your opponent has 2 Life cards", "either you or your opponent has 0 Life cards"),
    ("you have a total of 5 cards in your Life area and hand", "you have 21 or more cards in your deck"),
    ("the number of DON!! cards on your field is at least 4 more than the number on your opponent's field", "the number of cards in your hand is at least 1 less than the number in your opponent's hand"),
    ("the total cost of your Characters is 6 or more", "the total cost of your Characters is 7 or more"),
    ("you only have red or blue Characters", "the only Characters on your field are {Crew} type Characters"),
    ("you have 9 Life cards or your opponent has 2 Life cards", "you have 9 Life cards and your opponent has 2 Life cards"),
    ("you have the same number of Characters as your opponent", "your opponent has a Character with more power than your Leader"),
    ("it is your turn", "it is your opponent's turn"),
    ("it is your second turn or later", "your Leader was played on this turn"),
]  # fmt: skip

# When a Character of A's draws a card; what sets it off; and a near miss that does not.
TIMINGS = [
    ("When your opponent plays a Character", lambda t: t.end().play(FILLER), lambda t: t.play(GUEST)),
    ("When you play a Character from your hand", lambda t: t.play(GUEST), "Play 1 Character card from your trash."),
    ("When your Character is played from your trash", "Play 1 Character card from your trash.", lambda t: t.play(GUEST)),
    ("When your Leader attacks your opponent's Leader", lambda t: t.attack(), lambda t: t.attack(at=RAIDER)),
    ("When your Leader is attacked", lambda t: t.end().attack(GUARD), lambda t: t.end().attack(at=COOK)),
    ("When your opponent activates [Blocker]", lambda t: t.attack(None, block(GUARD)), lambda t: t.attack()),
    ("When your Leader battles <Ranged> attribute Characters", lambda t: t.attack(at=RAIDER), lambda t: t.attack(None, block(GUARD), at=RAIDER)),
    ("When your Leader battles and K.O.'s your opponent's Character", lambda t: t.attack(at=RAIDER), lambda t: t.attack(MATE, at=RAIDER)),
    ("When a Character is K.O.'d by your effect", "K.O. 1 [Guard].", lambda t: t.attack(at=RAIDER)),
    ("When your opponent's Character is removed from the field", "Trash 1 [Guard].", "Trash 1 [Cook]."),
    ("When a Character is returned to the owner's hand", "Return 1 [Guard] to the owner's hand.", "Trash 1 [Guard]."),
    ("If a Character is rested by your effect", "Rest 1 [Guard].", lambda t: t.attack(MATE)),
    ("When your Leader is given a DON!! card", lambda t: t.give(CHIEF), lambda t: t.give(MATE)),
    ("When you deal damage to your opponent's Life", "Deal 1 damage to your opponent.", "You take 1 damage."),
    ("When you take damage", lambda t: t.end().attack(), lambda t: t.attack()),
    ("When you draw a card outside of your Draw Phase", lambda t: t.play(SPELL), lambda t: t.end().end()),
    ("When you activate an Event", lambda t: t.play(SPELL), lambda t: t.play(GUEST)),
    ("When 2 or more DON!! cards on your field are returned to your DON!! deck", "Return 2 of your active DON!! cards to your DON!! deck.", "Return 1 of your active DON!! cards to your DON!! deck."),
    ("When a card is removed from your opponent's Life cards", lambda t: t.attack(), "You take 1 damage."),
    ("When a card is added to your hand from your Life", "You take 1 damage.", "Trash 1 of your Life cards."),
    ("When your number of Life cards becomes 0", "Trash 3 of your Life cards.", "Trash 2 of your Life cards."),
    ("At the start of your opponent's turn", lambda t: t.end(), lambda t: t.attack()),
    ("At the end of your opponent's turn", lambda t: t.end().end(), lambda t: t.end()),
    ("At the start of your Main Phase", lambda t: t.end().end(), lambda t: t.end()),
]  # fmt: skip
