"""What the game's words mean."""

from pi_table.locale import N_

BASICS = {
    N_("How to win"): N_(
        "To win, hit the other Leader when it has 0 Life. A player whose deck runs out also loses."
    ),
    N_("Leader"): N_(
        "It stays on the field all game, and can attack. Its colours are the deck's, and its Life is how many hits it can take."
    ),
    N_("Character"): N_(
        "It is played to the field, 5 at most. It can attack from its player's next turn."
    ),
    N_("Event"): N_("It is used once from the hand, and goes to the trash."),
    N_("Stage"): N_("It stays on the field and helps from there. A player has 1 at most."),
    N_("DON!!"): N_(
        "Rest DON!! to pay a cost. Or give them to a card: each adds 1000 power during your turn. They return at your Refresh."
    ),
    N_("Life"): N_("Face-down cards. Each hit on the Leader moves the top one to the hand."),
    N_("Active and rested"): N_(
        "An active card is upright, and a rested one is sideways. Attacking rests a card. Only rested Characters can be attacked."
    ),
    N_("The five phases"): N_(
        "Refresh: set your cards active.\nDraw: 1 card.\nDON!!: add 2.\nMain: play and attack in any order.\nEnd: pass the turn."
    ),
    N_("Battle"): N_(
        "With equal or more power, an attack costs a Leader 1 Life, or K.O.s a Character. A losing attacker is unhurt."
    ),
    N_("Counter value"): N_(
        "When attacked, trash Characters from your hand, for free. Each adds its +1000 or +2000 for this battle."
    ),
    N_("K.O."): N_(
        "A Character goes to the trash by losing a battle, or by an effect that says K.O."
    ),
    N_("Deck building"): N_(
        "1 Leader, 50 cards of its colours, and 10 DON!!. At most 4 cards may share a card number."
    ),
}
KEYWORDS = {
    N_("[Rush]"): N_("It can attack on the turn it is played."),
    N_("[Rush: Character]"): N_("It can attack rested Characters on the turn it is played."),
    N_("[Blocker]"): N_(
        "When another of your cards is attacked, rest this one to take the attack instead."
    ),
    N_("[Double Attack]"): N_(
        "It deals 2 damage to a Leader. Against 1 Life, that still does not win."
    ),
    N_("[Banish]"): N_("Life that it takes goes to the trash, with no Trigger."),
    N_("[Unblockable]"): N_("No Blocker can take its attack. Counters still work."),
    N_("[Trigger]"): N_(
        "When damage takes this card from Life, you may use its Trigger for free instead of keeping it."
    ),
}
TIMINGS = {
    N_("[Counter]"): N_(
        "Use this Event while you are attacked. Pay for it with DON!! that you left active."
    ),
    N_("[Main]"): N_("Use this Event in your Main Phase."),
    N_("[Activate: Main]"): N_("You may use this effect in your Main Phase, outside battle."),
    N_("[On Play]"): N_("It happens when the card is played."),
    N_("[When Attacking]"): N_("It happens when the card attacks, before any block."),
    N_("[On Your Opponent's Attack]"): N_("It happens when any of your cards is attacked."),
    N_("[On Block]"): N_("It happens when the card blocks."),
    N_("[On K.O.]"): N_("It happens when the card is K.O.'d."),
    N_("[End of Your Turn]"): N_("It happens in your End Phase."),
    N_("[End of Your Opponent's Turn]"): N_("It happens in your opponent's End Phase."),
    N_("[Your Turn]"): N_("The effect works only during your turn."),
    N_("[Opponent's Turn]"): N_("The effect works only during your opponent's turn."),
    N_("[Once Per Turn]"): N_("Each copy of the card can use the effect once in a turn."),
    N_("[DON!! x1]"): N_("The effect works only while the card has been given that many DON!!."),
    N_("DON!! −1"): N_("As a cost, return that many of your DON!! to your DON!! deck."),
}
COLOURS = {
    N_("Red"): N_("Rush, and raising or lowering power."),
    N_("Green"): N_("Resting cards, and setting them active."),
    N_("Blue"): N_("Drawing, and returning cards to the hand or deck."),
    N_("Purple"): N_("Gaining DON!! early, and returning them as a cost."),
    N_("Black"): N_("Lowering costs, to bring Characters within reach of a K.O."),
    N_("Yellow"): N_("Triggers, and putting Life to use."),
}
GROUPS = {
    N_("Basics"): BASICS,
    N_("Keywords"): KEYWORDS,
    N_("Timings"): TIMINGS,
    N_("Colours"): COLOURS,
}
