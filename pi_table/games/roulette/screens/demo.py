"""When nobody plays, a demo round teaches the game. It stores nothing."""

from functools import lru_cache

from engine.deck.cards import COLOUR_JOKER
from engine.roulette.rules import new_round
from pi_table.animals import ANIMALS
from pi_table.games.roulette.round import RouletteRound
from pi_table.games.roulette.screens.finale import JOKER, draw_picked
from pi_table.games.roulette.screens.scene import Scene
from pi_table.inputs import Key
from pi_table.locale import _, language
from pi_table.ui.cards import draw_card
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Screen
from pi_table.ui.theme import MIDDLE, WHITE

STEP = 3.6
_FINALE_STEPS = 2
_CAST = list(ANIMALS.values())[:4]


@lru_cache(maxsize=2)
def _script(_language: str) -> list[tuple[RouletteRound, str]]:
    lessons = {
        "7H": _("Flip one card each. Do not get the colour joker!"),
        "KS": _("A king: flip again."),
        "QD": _("A queen reverses the direction."),
        "JC": _("A jack skips the next player."),
        "AH": _("Aces and 2s attack the next player…"),
        "2H": _("…who can counter with the same rank or suit…"),
        "3H": _("…or block with the 3 of that suit."),
        "2S": _("Another attack!"),
        "9D": _("No answer? Then flip the whole stack."),
        "CJ": _("The colour joker picks you!"),
    }
    shown = RouletteRound(
        0, "", tuple(animal.name for animal in _CAST), "", 0, False, new_round(4, 0)
    )
    script = [(shown, "")]
    for card, lesson in lessons.items():
        script.append((script[-1][0].after(card), lesson))
    return script


class Demo(Screen):
    """The attract mode draws its own title and choices over this."""

    passes_time = True

    def type(self, text: str) -> None:
        self.close()

    def hints(self) -> list[Hint]:
        return [Hint(Key.CONFIRM, _("Press any button to play"), self.close)]

    def draw(self, p: Painter) -> None:
        script = _script(language())
        step, since = divmod(self.age % (STEP * (len(script) + _FINALE_STEPS)), STEP)
        if step >= len(script):
            last, age = script[-1][0], (step - len(script)) * STEP + since
            animal = _CAST[last.state.turn]
            draw_picked(p, animal.name, animal, _("Buys the coffee"), age, top=250)
            draw_card(p, COLOUR_JOKER, (JOKER.at[0], JOKER.at[1] + 250), JOKER.height)
            p.moving |= age < 1
            return
        shown, lesson = script[int(step)]
        before = script[int(step) - 1][0] if step else None
        Scene(shown, since, before, animals=_CAST).draw_table(p)
        p.text(lesson, (MIDDLE, 721), 36, WHITE)
