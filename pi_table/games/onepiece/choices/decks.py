"""Choosing a seat's deck for the next game."""

from collections.abc import Callable
from functools import partial

from engine.onepiece.cards import LEADER, Card
from pi_table.errors import BadInput
from pi_table.games.onepiece.cards.collection import Collection
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.cards.shelf import Listed, title_of
from pi_table.games.onepiece.choices.picker import Picker
from pi_table.games.onepiece.choices.questions import Option, Question
from pi_table.games.onepiece.table.lobby import Lobby
from pi_table.games.onepiece.words.terms import colours_of, name_of
from pi_table.locale import _, ngettext


def deck_title(listed: Listed | None, library: Library) -> str:
    if listed is None:
        return _("Not chosen yet")
    leader = library.printed.get(listed.leader)
    return title_of(listed.name) or (name_of(leader, library) if leader else listed.leader)


def deck_option(
    collection: Collection, name: str, take: Callable[[Listed], None]
) -> tuple[Option, Listed | None]:
    """With its list, unless that cannot be read."""
    try:
        listed = collection.shelf.read(name)
    except BadInput as error:
        return Option(title_of(name), None, _("It cannot be read"), about=str(error)), None
    leader = collection.library.printed[listed.leader]
    size = ngettext("{count} card", "{count} cards", sum(listed.cards.values()))
    detail = f"{colours_of(leader.colors)} · {size}"
    return Option(title_of(name), partial(take, listed), detail, leader), listed


def deck_question(lobby: Lobby, seat: int) -> Question:
    collection, title = lobby.collection, _("{name}'s deck", name=lobby.players[seat])
    names = collection.shelf.names
    choose = partial(lobby.choose_deck, seat)
    options = [deck_option(collection, name, choose)[0] for name in names]
    if lobby.is_virtual(seat):
        chosen = lobby.deck(seat)
        focus = names.index(chosen.name) if chosen and chosen.name in names else 0
        return Question(title, options, _("To add a deck, paste its list on a phone."), focus=focus)

    def take(card: Card) -> None:
        if card.category != LEADER:
            raise BadInput(_("{name} is not a Leader.", name=name_of(card, collection.library)))
        lobby.choose_deck(seat, Listed("", card.number, {}))

    picker = Picker(_("Which Leader?"), collection.library, take, lambda c: c.category == LEADER)
    about = _("Only your Leader is needed. A decklist is optional.")
    return Question(
        title, [Option(_("Pick a Leader"), picker.question), *options], about, picker=picker
    )
