"""The film that `pi-table demo --game onepiece` plays: the practice decks, with invented art."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from models.onepiece.film import MatFilm, invented_face
from models.onepiece.simulator.performance import Performance, perform
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library, folder
from pi_table.vision.recordings import Frames

_GAME_SEED, _MISTAKES = 3, 2
_FILM_SEED = 3  # it has calm mats, on which a viewer can make out the cards
_SLOWER, _WAIT = 1.25, 4  # than people play, and the seconds before they begin


def performance() -> Performance:
    decks = [legal_deck(name, Library()) for name in PRACTICE_DECKS]
    return perform(decks, _GAME_SEED, _MISTAKES)


def put_pictures(data_dir: Path) -> None:
    """As if they had been imported."""
    (pictures := folder(data_dir) / "pictures").mkdir(parents=True, exist_ok=True)
    for number in Library():
        cv2.imwrite(str(pictures / f"{number}.jpg"), invented_face(number))


def film(data_dir: Path) -> Frames:
    put_pictures(data_dir)
    boards = [replace(board, time=board.time * _SLOWER + _WAIT) for board in performance().boards]
    return MatFilm(np.random.default_rng(_FILM_SEED), invented_face).frames(boards)
