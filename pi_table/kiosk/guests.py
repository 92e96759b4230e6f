"""Which guest's phone has which of the party's seats. A seat has one phone at most."""

from collections import deque
from collections.abc import Callable, Collection

from pi_table.errors import BadInput
from pi_table.kiosk.party import Party
from pi_table.locale import LANGUAGES, _, tables_language
from pi_table.names import clean_name, same_name
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store

_MOST_LANGUAGE_CHOICES = 96


def _with_newest(languages: dict[str, str], phone: str, code: str) -> dict[str, str]:
    others = [(other, its) for other, its in languages.items() if other != phone]
    return dict([*others, (phone, code)][-_MOST_LANGUAGE_CHOICES:])


class Guests:
    """`in_play` gives the players of the round on the table."""

    def __init__(self, store: Store, party: Party, in_play: Callable[[], Collection[str]]) -> None:
        self._party, self._in_play = party, in_play
        self._names = Preference[dict[str, str]](store, "guests", {})
        # By phone: whether its seat goes when it leaves. A phone gets one such seat off the table.
        self._may_remove = Preference[dict[str, bool]](store, "guests_may_remove", {})
        self._languages = Preference[dict[str, str]](store, "guests_languages", {})
        self._browser_languages: dict[str, str] = {}  # a page tells it whenever it connects
        self._ousted = deque[str](maxlen=party.most)
        self.changes = 0  # of those that are not saved
        party.on_rename.append(self._rename)
        party.on_leave.append(self._release)
        party.on_new_group.append(self._forget)

    @property
    def by_phone(self) -> dict[str, str]:
        """Each phone's name, while that name has a seat."""
        seated = self._party.players
        return {phone: name for phone, name in self._names.get().items() if name in seated}

    def phone_of(self, name: str) -> str | None:
        return next((phone for phone, held in self.by_phone.items() if held == name), None)

    def _forget(self) -> None:
        self._names.set({})
        self._may_remove.set({})
        self._languages.set({})
        self._browser_languages = {}
        self._ousted.clear()

    @property
    def languages(self) -> dict[str, str]:
        """By phone, for those whose choice, or else whose browser's, is not the table's."""
        wanted, usual = self._browser_languages | self._languages.get(), tables_language()
        return {p: code for p, code in wanted.items() if code in LANGUAGES and code != usual}

    def language_of(self, phone: str) -> str:
        return self.languages.get(phone, tables_language())

    def set_language(self, phone: str, code: str) -> None:
        if code not in LANGUAGES:
            raise BadInput(_("The request lacks a proper {key}.", key="language"))
        self._languages.set(_with_newest(self._languages.get(), phone, code))

    def note_browser_language(self, phone: str, code: str) -> None:
        self._browser_languages = _with_newest(self._browser_languages, phone, code)
        self.changes += 1

    @property
    def ousted(self) -> list[str]:
        """The phones whose seat another has taken, until they have one again."""
        return list(self._ousted)

    def _release(self, name: str) -> None:
        self._names.set({p: held for p, held in self._names.get().items() if held != name})

    def _rename(self, old: str, new: str) -> None:
        kept = {phone: name for phone, name in self._names.get().items() if name != new}
        self._names.set({phone: new if name == old else name for phone, name in kept.items()})

    def give(self, phone: str, name: str) -> None:
        """Any other phone loses the seat."""
        if phone in self._ousted:
            self._ousted.remove(phone)
        if (holder := self.phone_of(name)) and holder != phone:
            self._ousted.append(holder)
        others = {p: held for p, held in self.by_phone.items() if held != name}
        self._names.set({**others, phone: name})

    def _seat(self, phone: str, name: str, *, may_remove: bool) -> None:
        self.give(phone, name)
        if may_remove or phone in self._may_remove.get():
            self._may_remove.set({**self._may_remove.get(), phone: may_remove})

    def _is_new(self, phone: str) -> bool:
        return phone not in self._may_remove.get()

    def claim(self, phone: str, seat: str, text: str = "") -> None:
        """Take a seat that is there already. An animal's seat may be given a name."""
        if phone in self.by_phone:
            raise BadInput(_("This phone already has a seat."))
        is_unnamed = self._party.seats[seat].is_unnamed
        name = seat
        if is_unnamed and text.strip():
            name = clean_name(text, [other for other in self._party.players if other != seat])
        self._party.sit_down()
        self._party.rename(seat, name)
        self._seat(phone, name, may_remove=is_unnamed and self._is_new(phone))

    def join(self, phone: str, text: str, most: int, *, new_seat: bool = False) -> None:
        """A name that is seated, and that no phone has, is taken to be this guest's.

        Another name replaces an animal, unless that is playing, has a phone, or `new_seat` is set.
        """
        party, names = self._party, self.by_phone
        if new_seat and not text.strip() and phone not in names:
            self._seat(phone, party.add_seat(), may_remove=True)
            return
        name = clean_name(text, [taken for other, taken in names.items() if other != phone])
        if phone in names:
            if not same_name(name, names[phone]):
                raise BadInput(_("This phone already has a seat."))
            return
        if seat := next((seated for seated in party.named if same_name(seated, name)), None):
            self.claim(phone, seat)
            return
        spared = party.named if new_seat else [*self._in_play(), *names.values()]
        grows = all(n in spared or not party.seats[n].is_unnamed for n in party.named)
        if grows and len(party.named) >= most:
            raise BadInput(_("The table is full: {most} players at most.", most=most))
        self._seat(phone, party.add(name, spared), may_remove=grows or self._is_new(phone))

    def leave(self, phone: str) -> None:
        """A seat that somebody else put there stays, for the host to remove."""
        if name := self.by_phone.get(phone):
            self._release(name)
            if self._may_remove.get().get(phone):
                self._may_remove.set({**self._may_remove.get(), phone: False})
                self._party.remove(name)
