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


def usual_stake(text: str) -> str:
    """Its English, if it is from the list."""
    return next((usual for usual in USUAL_STAKES if _(usual) == text), "")


def kind_of_stake(*, is_reward: bool) -> str:
    return _("Prize") if is_reward else _("Forfeit")


def stake_with_kind(stake: str, *, is_reward: bool) -> str:
    return f"{kind_of_stake(is_reward=is_reward)}: {stake}" if stake else ""


def sign_of_stake(*, is_reward: bool) -> str:
    return "🏆" if is_reward else "💣"


class VenueProfile:
    def __init__(self, store: Store) -> None:
        self.name = Preference(store, "venue_name", "")
        self.own_stakes = Preference[list[str]](store, "own_stakes", [])
        self._own_rewards = Preference[list[str]](store, "own_rewards", [])

    @property
    def stakes(self) -> list[str]:
        """What guests choose from, and what is on the wheel."""
        return self.own_stakes.get() or list(map(_, USUAL_STAKES))

    def is_reward(self, stake: str) -> bool:
        return stake in self._own_rewards.get() or usual_stake(stake) in REWARDS

    def add_stake(self, stake: str, is_reward: bool) -> None:
        self.remove_stake(stake)
        if is_reward:
            self._own_rewards.set([*self._own_rewards.get(), stake])
        self.own_stakes.set([*self.own_stakes.get(), stake])

    def remove_stake(self, stake: str) -> None:
        for listed in (self.own_stakes, self._own_rewards):
            listed.set([own for own in listed.get() if own != stake])
