"""What the operator has made the table's own. It outlasts every group."""

from pi_table.locale import N_, _
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store

MOST_STAKES = 12
USUAL_STAKES = (
    N_("Buys the coffee"),
    N_("Buys the snacks"),
    N_("Sings a song"),
    N_("Does the dishes"),
    N_("Goes first"),
    N_("Picks the menu"),
    N_("Does a dance"),
    N_("Wins the prize"),
)
REWARDS = ("Goes first", "Picks the menu", "Wins the prize")


class VenueProfile:
    def __init__(self, store: Store) -> None:
        self.name = Preference(store, "venue_name", "")
        self.own_stakes = Preference[list[str]](store, "own_stakes", [])

    @property
    def stakes(self) -> list[str]:
        """What guests choose from, and what is on the wheel."""
        return self.own_stakes.get() or list(map(_, USUAL_STAKES))
