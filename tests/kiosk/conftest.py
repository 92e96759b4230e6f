from tests.onepiece.real_cards import real_cards, real_data  # noqa: F401
