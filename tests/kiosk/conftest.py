from tests.onepiece.real_cards import real_cards, real_data  # noqa: F401
from tests.world import world  # noqa: F401
