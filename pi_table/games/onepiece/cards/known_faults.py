"""Cards that the public lists are known to have wrong, though every English print agrees."""

import json
import tomllib
from dataclasses import astuple
from functools import cache
from importlib import resources
from zlib import crc32

from engine.onepiece.cards import Printed


def fingerprint(card: Printed) -> str:
    return f"{crc32(json.dumps(astuple(card)).encode()):08x}"


@cache
def known_faults() -> dict[str, str]:
    """By number, the fingerprint of the faulty card."""
    return tomllib.loads((resources.files(__package__) / "known_faults.toml").read_text("utf-8"))
