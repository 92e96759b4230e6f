"""Who is at the table, and what they play for. It is remembered until a new group comes."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from pi_table.animals import ANIMALS, Animal
from pi_table.errors import BadInput
from pi_table.kiosk.venue_profile import REWARDS, VenueProfile, usual_stake
from pi_table.locale import _, in_language, tables_language
from pi_table.names import (
    FEWEST_PLAYERS,
    USUAL_SEATS,
    clean_name,
    clean_players,
    clean_stake,
    default_players,
    same_name,
)
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store

USUAL_COUNT = 4
_RECENT_NAMES = 24
_TYPED_STAKES = 4


class Guest(NamedTuple):
    """What stays the same all night, whatever they are called."""

    number: int
    animal: str
    is_unnamed: bool = False  # they go by their animal, until somebody types a name


Seats = dict[str, Guest]  # by name, in seat order


class Party:
    """It holds up to `most` people, whichever game they play."""

    def __init__(self, store: Store, most: int = USUAL_SEATS) -> None:
        self.most = most
        self.real_cards = False  # whether its next round is played with a real deck
        self.on_rename: list[Callable[[str, str], None]] = []
        self.on_leave: list[Callable[[str], None]] = []
        self.on_new_group: list[Callable[[], None]] = []
        self.venue_profile = VenueProfile(store)
        self._store = store
        self._named = Preference[list[str]](store, "players", [])
        self._guests = Preference[dict[str, list[Any]]](store, "identities", {})
        self._guests_so_far = Preference(store, "guests_so_far", 0)
        self._stake = Preference(store, "stake", "")
        self._usual_stake = Preference(store, "usual_stake", "")
        self._is_reward = Preference[bool | None](store, "stake_is_reward", None)
        self._typed_stakes = Preference[dict[str, bool]](store, "typed_stakes", {})
        self._group = Preference(store, "group", 1)
        self._since = Preference(store, "group_since", 0)
        self._recent = Preference[list[str]](store, "recent_names", [])

    @property
    def named(self) -> list[str]:
        """The seats that people chose. There may be too few of them for a round."""
        return list(self._named.get())

    def _newcomer(self, seats: Seats, name: str = "") -> tuple[str, Guest]:
        """The next number and the first free animal. With no name, they go by the animal."""
        number = max([self._guests_so_far.get(), *(guest.number for guest in seats.values())]) + 1
        taken = {guest.animal for guest in seats.values()}
        animal = next((key for key in ANIMALS if key not in taken), next(iter(ANIMALS)))
        with in_language(tables_language()):
            if name:
                return name, Guest(number, animal, name in default_players(self.most))
            return self._spare_name(ANIMALS[animal], seats), Guest(number, animal, is_unnamed=True)

    def _spare_name(self, animal: Animal, taken: Collection[str]) -> str:
        names = animal.name, *default_players(len(taken) + 1)
        return next(name for name in names if not any(same_name(name, other) for other in taken))

    def _seating(self, names: Sequence[str], known: Seats) -> Seats:
        seats = {name: known[name] for name in names if name in known}
        for name in names:
            if name not in seats:
                seats[name] = self._newcomer(seats, name)[1]
        return {name: seats[name] for name in names}

    def _filled(self, seats: Seats, count: int) -> Seats:
        seats = dict(seats)
        while len(seats) < count:
            seats.update([self._newcomer(seats)])
        return seats

    @property
    def _chosen(self) -> Seats:
        known = {name: Guest(*plain) for name, plain in self._guests.get().items()}
        return self._seating(self._named.get(), known)

    @property
    def seats(self) -> Seats:
        """Those of the next round: the chosen ones, filled up with animals."""
        chosen = self._chosen
        return self._filled(chosen, FEWEST_PLAYERS if chosen else USUAL_COUNT)

    @property
    def players(self) -> list[str]:
        return list(self.seats)

    @property
    def translated_names(self) -> dict[str, str]:
        """By name, what each is called in the reader's language. Only an animal's differs."""
        seats, numbered = self.seats, default_players(self.most)
        names = {name: name for name in seats}
        for name, guest in seats.items():
            if guest.is_unnamed and name not in numbered:
                others = [called for other, called in names.items() if other != name]
                names[name] = self._spare_name(ANIMALS[guest.animal], others)
        return names

    def animals(self, names: Sequence[str]) -> list[Animal]:
        """Somebody who is no longer seated gets one that nobody has, if there is one."""
        seats = self.seats
        everybody = self._seating([*seats, *(name for name in names if name not in seats)], seats)
        return [ANIMALS[everybody[name].animal] for name in names]

    @property
    def stake(self) -> str:
        """In the reader's language, if it is from the list."""
        return _(self.usual_stake) or self._stake.get()

    @property
    def usual_stake(self) -> str:
        """Its English, if it is from the list."""
        return self._usual_stake.get()

    @property
    def stake_is_reward(self) -> bool:
        said = self._is_reward.get()
        return self.usual_stake in REWARDS if said is None else said

    @property
    def typed_stakes(self) -> dict[str, bool]:
        """This group's latest that are not on the venue's list, each with whether it is a reward."""
        return self._typed_stakes.get()

    @property
    def group(self) -> int:
        return self._group.get()

    def played(self, seq: int) -> bool:
        """Whether a round was this group's. Earlier ones are for the operator alone."""
        return seq > self._since.get()

    @property
    def recent_names(self) -> list[str]:
        """Those of this group who are not seated now."""
        seated = self.players
        return [name for name in self._recent.get() if not any(same_name(name, s) for s in seated)]

    def _keep(self, seats: Seats) -> None:
        typed = [name for name, guest in seats.items() if not guest.is_unnamed]
        numbers = [guest.number for guest in seats.values()]
        with self._store.together():
            self._named.set(list(seats))
            self._guests.set({name: list(guest) for name, guest in seats.items()})
            self._guests_so_far.set(max([self._guests_so_far.get(), *numbers]))
            self._recent.set(list(dict.fromkeys([*typed, *self._recent.get()]))[:_RECENT_NAMES])

    def reseat(self, seats: Seats) -> None:
        """Whoever loses their seat leaves any round at once."""
        leaving = [name for name in self.named if name not in seats]
        with self._store.together():
            self._keep(seats)
            for name in leaving:
                for listener in self.on_leave:
                    listener(name)

    def seat(self, names: Sequence[str]) -> None:
        players = clean_players(names, self.most) if len(names) > 1 else list(names)
        self.reseat(self._seating(players, self.seats))

    def sit_down(self) -> None:
        """A round begins, so the animals that filled the table are guests from now on."""
        self._keep(self.seats)

    def set_count(self, count: int) -> None:
        """Animals fill the new seats. If there are too many, the last animals go first."""
        seats = self._filled(self._chosen, count)
        unnamed_last = sorted(seats, key=lambda name: seats[name].is_unnamed)
        self.reseat({name: seats[name] for name in seats if name in unnamed_last[:count]})

    def add_seat(self, text: str = "") -> str:
        """One more seat. With no name, it goes by its animal."""
        seats = self._chosen if text else self.seats
        if len(seats) >= self.most:
            raise BadInput(_("The table is full: {most} players at most.", most=self.most))
        name, guest = self._newcomer(seats, clean_name(text, list(seats)) if text else "")
        self._keep({**seats, name: guest})
        return name

    def add(self, text: str, spared: Sequence[str] = ()) -> str:
        """A name takes the place of the first animal that has none, and is not `spared`."""
        name = clean_name(text, self.named)
        for old, guest in self._chosen.items():
            if guest.is_unnamed and old not in spared:
                self.rename(old, name)
                return name
        return self.add_seat(name)

    def remove(self, name: str) -> None:
        seats = self._chosen or self.seats
        self.reseat({other: guest for other, guest in seats.items() if other != name})

    def put_back(self, name: str, guest: Guest, seat: int) -> None:
        """Take back a `remove`. If their animal has been given away meanwhile, they get another."""
        chosen = self._chosen
        if name in chosen or len(chosen) >= self.most:
            raise BadInput(_("That seat has been taken meanwhile."))
        if any(other.animal == guest.animal for other in chosen.values()):
            guest = guest._replace(animal=self._newcomer(chosen, name)[1].animal)
        seats = list(chosen.items())
        self._keep(dict([*seats[:seat], (name, guest), *seats[seat:]]))

    def rename(self, old: str, new: str, *, unnamed: bool = False) -> None:
        seats = self.seats
        if old not in seats or old == new:
            return
        new = clean_name(new, [name for name in seats if name != old])
        seats[old] = seats[old]._replace(is_unnamed=unnamed)
        with self._store.together():
            self._keep({new if name == old else name: guest for name, guest in seats.items()})
            for listener in self.on_rename:
                listener(old, new)

    def translate(self) -> None:
        """Rename the animals, if the table's language is no longer theirs."""
        if self.named:
            for old, new in self.translated_names.items():
                self.rename(old, new, unnamed=True)

    def move(self, name: str, step: int) -> None:
        players = self.players
        if name in players:
            seat = players.index(name)
            players.insert((seat + step) % len(players), players.pop(seat))
            self.seat(players)

    def set_stake(self, text: str, is_reward: bool | None = None) -> None:
        """Unless it is said, only a reward from the venue's list is one."""
        stake = clean_stake(text)
        if is_reward is None:
            is_reward = self.venue_profile.is_reward(stake)
        with self._store.together():
            self._stake.set(stake)
            self._usual_stake.set(usual_stake(stake))
            self._is_reward.set(is_reward and bool(stake))
            if stake and stake not in self.venue_profile.stakes:
                others = [typed for typed in self.typed_stakes.items() if typed[0] != stake]
                self._typed_stakes.set(dict([*others, (stake, is_reward)][-_TYPED_STAKES:]))

    def switch_deck(self) -> None:
        self.real_cards = not self.real_cards

    def new_group(self) -> None:
        with self._store.together():
            self._group.set(self.group + 1)
            self._since.set(self._store.last_seq)
            self._keep({})
            self.set_stake("")
            self.forget_names()
            for listener in self.on_new_group:
                listener()

    def forget_names(self) -> None:
        """Typed stakes go too, since they may hold names."""
        self._recent.set([])
        self._typed_stakes.set({})
