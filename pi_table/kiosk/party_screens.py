"""Sets the seats."""

from functools import partial

from pi_table.animals import ANIMALS
from pi_table.errors import BadInput
from pi_table.kiosk.party import USUAL_COUNT, Party
from pi_table.locale import _
from pi_table.names import FEWEST_PLAYERS, NAME_LIMIT
from pi_table.ui.animals import draw_face
from pi_table.ui.keyboard import Keyboard
from pi_table.ui.menu import Ask, Choice, Menu, confirm
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator
from pi_table.ui.theme import MIDDLE


class _PartyMenu(Menu):
    def __init__(self, navigator: Navigator, party: Party) -> None:
        super().__init__(navigator)
        self._party = party


class HowMany(_PartyMenu):
    """Each guest gets an animal, and needs no name."""

    columns = 5
    row_height = 130
    text_size = 68
    area = (200, 430, 1200, 400)

    def __init__(self, navigator: Navigator, party: Party) -> None:
        super().__init__(navigator, party)
        self.focus = (len(party.players) if party.named else USUAL_COUNT) - FEWEST_PLAYERS

    def title(self) -> str:
        return _("How many are you?")

    def subtitle(self) -> str:
        return _("Everybody gets an animal, clockwise. Names are optional.")

    def _take(self, count: int) -> None:
        self._party.set_count(count)
        self.close()

    def choices(self) -> list[Choice]:
        counts = range(FEWEST_PLAYERS, self._party.most + 1)
        return [Choice(str(count), partial(self._take, count)) for count in counts]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        count = self.focus + FEWEST_PLAYERS
        pitch = min(180, 1500 / count)
        for number, animal in enumerate(list(ANIMALS.values())[:count]):
            draw_face(
                p, animal, (MIDDLE + (number - (count - 1) / 2) * pitch, 316), pitch // 10 * 10 - 10
            )


class Seats(_PartyMenu):
    area = (40, 222, 1520, 580)
    columns = 4  # a whole party fits on one page

    def title(self) -> str:
        return _("Players")

    def subtitle(self) -> str:
        return _("In seat order, clockwise. Choose a player to rename, move or remove.")

    def choices(self) -> list[Choice]:
        navigator, party, players = self.navigator, self._party, self._party.players
        add = Choice(
            "+ " + _("Add a player"), lambda: navigator.open(Names(navigator, party, None))
        )
        seats = [
            Choice(name, partial(self._edit, name), animal=animal)
            for name, animal in zip(players, party.animals(players), strict=True)
        ]
        new_group = partial(
            confirm,
            navigator,
            _("Start a new group?"),
            _("New group"),
            self._new_group,
            _("The table starts afresh, and a round in play is abandoned."),
        )
        return [
            Choice(
                _("Head count"),
                lambda: navigator.open(HowMany(navigator, party)),
                str(len(players)),
            ),
            *([add] if len(players) < party.most else []),
            *seats,
            Choice(_("New group"), new_group),
            Choice(_("Done"), self.close),
        ]

    def _new_group(self) -> None:
        self._party.new_group()
        self.navigator.open(HowMany(self.navigator, self._party))

    def _edit(self, name: str) -> None:
        navigator, party = self.navigator, self._party
        answers = [
            Choice(_("Rename"), lambda: navigator.open(Names(navigator, party, name))),
            Choice(_("Move one seat earlier"), partial(party.move, name, -1)),
            Choice(_("Move one seat later"), partial(party.move, name, 1)),
        ]
        if len(party.players) > FEWEST_PLAYERS or name in party.named:
            answers.append(Choice(_("Remove"), partial(party.remove, name)))
        navigator.open(Ask(navigator, name, answers))


class Names(_PartyMenu):
    """Picks a name for a new seat, or in place of `old`."""

    takes_text = True

    def __init__(self, navigator: Navigator, party: Party, old: str | None) -> None:
        super().__init__(navigator, party)
        self._old = old

    def title(self) -> str:
        return _("Add a player") if self._old is None else _("Rename {name}", name=self._old)

    def _take(self, text: str) -> None:
        party = self._party
        if self._old is None:
            party.add(text)
        else:
            party.rename(self._old, text)
        self.close()

    def type(self, text: str) -> None:
        keyboard = Keyboard(self.navigator, self.title(), NAME_LIMIT, self._take)
        self.navigator.open(keyboard)
        keyboard.type(text)

    def _add_an_animal(self) -> None:
        if len(self._party.players) < self._party.most:
            self._party.add_seat()
        self.close()

    def _recall(self, name: str) -> None:
        try:
            self._take(name)
        except BadInput as error:  # a phone has changed the party meanwhile
            self.navigator.toast(str(error))

    def choices(self) -> list[Choice]:
        animal = [] if self._old else [Choice(_("One more animal"), self._add_an_animal)]
        recent = [Choice(name, partial(self._recall, name)) for name in self._party.recent_names]
        return [Choice(_("Type a name"), partial(self.type, "")), *animal, *recent]
