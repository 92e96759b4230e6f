"""Learnt decks on disk: `decks/3/QH.jpg`, or `QH-10H.jpg` for a ♥Q whose corners read as ♥10."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.deck.cards import DECK, Card
from pi_table.storage.files import write_whole

MOST_DECKS = 8


class StoredFace(NamedTuple):
    jpeg: bytes
    misread_as: Card | None = None


def _folder(data_dir: Path, number: int) -> Path:
    return data_dir / "decks" / str(number)


def deck_numbers(data_dir: Path) -> list[int]:
    names = {file.parent.name for file in (data_dir / "decks").glob("*/*.jpg")}
    return sorted(int(name) for name in names if name.isascii() and name.isdigit())


def load_deck(data_dir: Path, number: int) -> dict[Card, StoredFace]:
    """Files that are not named for a card, or cannot be read, are passed over."""
    faces = {}
    for file in sorted(_folder(data_dir, number).glob("*.jpg")):
        card, _dash, misread_as = file.stem.partition("-")
        try:
            if card in DECK and file.stat().st_size < 1 << 20:
                faces[card] = StoredFace(file.read_bytes(), misread_as or None)
        except OSError:
            continue
    return faces


def _file_name(card: Card, face: StoredFace) -> str:
    return f"{card}{'-' + face.misread_as if face.misread_as else ''}.jpg"


def deck_files(data_dir: Path) -> Iterator[tuple[str, bytes]]:
    """Every lesson, by its path in the data folder."""
    for number in deck_numbers(data_dir):
        for card, face in load_deck(data_dir, number).items():
            yield f"decks/{number}/{_file_name(card, face)}", face.jpeg


def save_face(data_dir: Path, number: int, card: Card, face: StoredFace | None) -> None:
    """None forgets the card."""
    folder, kept = _folder(data_dir, number), None
    if face:
        kept = folder / _file_name(card, face)
        write_whole(kept, face.jpeg)
    for file in [*folder.glob(f"{card}.jpg"), *folder.glob(f"{card}-*.jpg")]:
        if file != kept:
            file.unlink()


def forget_deck(data_dir: Path, number: int) -> None:
    if _folder(data_dir, number).exists():
        shutil.rmtree(_folder(data_dir, number))


def save_new_deck(data_dir: Path, number: int, faces: dict[Card, StoredFace]) -> None:
    """Past `MOST_DECKS`, those that have gone longest without a lesson make room."""
    others = [other for other in deck_numbers(data_dir) if other != number]
    others.sort(key=lambda other: -_folder(data_dir, other).stat().st_mtime)
    for other in others[MOST_DECKS - 1 :]:
        forget_deck(data_dir, other)
    for card, face in faces.items():
        save_face(data_dir, number, card, face)
