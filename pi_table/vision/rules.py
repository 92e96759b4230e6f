"""Whether an arrival is a flip. In each list, the first rule that applies decides.

None of these names a card: a flip with no sure name becomes a question.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from pi_table.vision import thresholds as limit
from pi_table.vision.evidence import CoveredEvidence, Evidence

log = logging.getLogger(__name__)
E = TypeVar("E", bound=Evidence)


class Verdict(Enum):
    NOT_YET = auto()
    NO_FLIP = auto()
    NUDGED = auto()  # an uncovered card has moved, and perhaps those under it
    JOLTED = auto()  # the whole picture has
    PUSHED = auto()  # a buried card has
    BY_HAND = auto()  # a person named it already
    FLIP = auto()
    HALF_SEEN = auto()  # a flip, to be asked about whatever it reads as


@dataclass(frozen=True)
class Rule(Generic[E]):
    reason: str
    verdict: Verdict
    applies: Callable[[E], object]


def decide(rules: Sequence[Rule[E]], evidence: E) -> Rule[E]:
    rule = next(rule for rule in rules if rule.applies(evidence))
    at = evidence.seen.centre
    log.debug("%.2f s, %s at %d,%d: %s", evidence.scene.t, evidence.seen.best, *at, rule.reason)
    return rule


# For an arrival that lies still, in view.
IN_VIEW: list[Rule[Evidence]] = [
    Rule("an uncovered card was nudged", Verdict.NUDGED, lambda e: e.nudged),
    Rule("it moved with the whole picture", Verdict.JOLTED, lambda e: e.jolted),
    Rule("a buried card was pushed", Verdict.PUSHED, lambda e: e.pushed),
    Rule("a person entered it", Verdict.BY_HAND, lambda e: e.was_entered_by_hand),
    Rule(
        "it is a corner of a flipped card",
        Verdict.NO_FLIP,
        lambda e: e.likeliest in e.pile.flipped and not e.seen.whole,
    ),
    Rule("it is part of the cloth", Verdict.NOT_YET, lambda e: e.is_part_of_the_cloth),
    Rule(
        "a new corner has just shown beside it",
        Verdict.NOT_YET,
        lambda e: any(corner.dwell < limit.STILL_FOR for corner in e.stuck_under),
    ),
    Rule(
        "a new name lies whole on top",
        Verdict.FLIP,
        lambda e: e.has_new_name and e.lies_on_top and not e.is_partial,
    ),
    Rule("it is in the air", Verdict.NOT_YET, lambda e: e.is_in_the_air),
    Rule(
        "a new face with a card's edges has come to rest",
        Verdict.FLIP,
        lambda e: e.rests_with_its_edges and e.is_new_face,
    ),
    Rule(
        "a new face of an unreadable deck has come to rest",
        Verdict.FLIP,
        lambda e: e.rests_like_the_last_cards and e.is_new_face,
    ),
    Rule(
        "a new face with other lettering has come to rest",
        Verdict.FLIP,
        lambda e: e.rests_with_other_lettering and e.is_new_face,
    ),
    Rule("hands are still about", Verdict.NOT_YET, lambda e: not e.hands_have_left),
    Rule(
        "a new name shows where no counted card has a corner",
        Verdict.FLIP,
        lambda e: e.has_new_name and (e.lies_on_top or not e.pile.has_corner_at(e.seen)),
    ),
    Rule("an old corner is misread", Verdict.NOT_YET, lambda e: e.has_new_name),
    Rule("it has not settled", Verdict.NOT_YET, lambda e: not e.has_settled),
    Rule("it lies under another card", Verdict.NOT_YET, lambda e: e.is_buried),
    Rule(
        "it is one corner of a flipped card",
        Verdict.NOT_YET,
        lambda e: e.seen.best in e.pile.flipped and e.corners == 1 and not e.arrival.on_top,
    ),
    Rule("a face has come to rest", Verdict.FLIP, lambda e: e.outlined),
    Rule(
        "opposite corners show, and no counted card does",
        Verdict.FLIP,
        lambda e: e.seen.whole and not e.pile.in_place and not e.seen.doubted,
    ),
    Rule(
        "nothing else explains a corner",
        Verdict.FLIP,
        lambda e: e.is_alone and not any(view.doubted for view in e.arrival.views),
    ),
    Rule("it is too vague", Verdict.NOT_YET, lambda e: True),
]

# For one that lay on top, and then was taken off, or covered by a hand or a face-down card.
HIDDEN: list[Rule[Evidence]] = [
    Rule("it may show again", Verdict.NOT_YET, lambda e: e.hidden_for < limit.RESTLESS),
    Rule("it is part of the cloth", Verdict.NOT_YET, lambda e: e.is_part_of_the_cloth),
    Rule("a new face stays hidden", Verdict.FLIP, lambda e: e.is_new_face),
    Rule("the next card may tell", Verdict.NOT_YET, lambda e: True),
]

# For one that was still not counted when the next card was.
COVERED: list[Rule[CoveredEvidence]] = [
    Rule("it came after that card", Verdict.NO_FLIP, lambda e: e.arrival.since > e.cover.since),
    Rule("it is part of the cloth", Verdict.NO_FLIP, lambda e: e.is_part_of_the_cloth),
    Rule(
        "a new face reads as a flipped card, so one of the two is misread",
        Verdict.HALF_SEEN,
        lambda e: (
            e.repeats_a_name
            and e.came_before
            and (e.corners != 1 or e.seen.doubted)
            and e.arrival.on_top
            and e.is_new_face
        ),
    ),
    Rule("it is a flipped card", Verdict.NO_FLIP, lambda e: e.repeats_a_name),
    Rule("it is the top card, found again", Verdict.NO_FLIP, lambda e: e.is_the_top_card),
    Rule(
        "it was passed over on a calm table",
        Verdict.NO_FLIP,
        lambda e: e.arrival.passed_over and not e.seen.plain_to_see,
    ),
    Rule(
        "it has no corner, and another size",
        Verdict.NO_FLIP,
        lambda e: not e.corners and not e.has_the_decks_size,
    ),
    Rule(
        "a joker was glimpsed well before",
        Verdict.HALF_SEEN,
        lambda e: (
            e.is_glimpsed_joker and e.vanished_before and e.seen.odds.sum() > limit.LIKELY_JOKER
        ),
    ),
    Rule("a hand passed for a joker", Verdict.NO_FLIP, lambda e: e.is_glimpsed_joker),
    Rule(
        "an unread face lay at rest",
        Verdict.FLIP,
        lambda e: e.is_unread and e.came_before and e.arrival.lay,
    ),
    Rule(
        "a half-read face lay there",
        Verdict.FLIP,
        lambda e: (
            not (e.name or e.is_unread)
            and (e.outlined or (e.seen.whole and not e.on_the_pile))
            and e.lay_before
            and (e.corners > 1 or e.seen.is_joker or e.arrival.on_top)
        ),
    ),
    Rule(
        "a new drawing with one vague corner lay at rest",
        Verdict.HALF_SEEN,
        lambda e: not e.name and e.lay_before and e.lay_as_a_new_drawing,
    ),
    Rule("it has no name, and never lay at rest", Verdict.NO_FLIP, lambda e: not e.name),
    Rule(
        "a new name lasted at an old corner",
        Verdict.HALF_SEEN,
        lambda e: (
            e.is_at_an_old_corner
            and (
                e.lay_open or e.arrival.on_top or (e.still_shows and e.came_before and e.seen.card)
            )
        ),
    ),
    Rule(
        "a new name slid onto an old corner",
        Verdict.HALF_SEEN,
        lambda e: e.is_at_an_old_corner and e.arrival.slid_in and e.still_shows,
    ),
    Rule("an old corner is misread", Verdict.NO_FLIP, lambda e: e.is_at_an_old_corner),
    Rule(
        "a new name lay whole",
        Verdict.FLIP,
        lambda e: e.lay_whole and (e.outlined or not e.on_the_pile),
    ),
    Rule(
        "a new name showed",
        Verdict.HALF_SEEN,
        lambda e: (
            e.lay_whole or e.still_shows or e.lay_open or (e.came_before and e.seen.plain_to_see)
        ),
    ),
    Rule("it was only glimpsed", Verdict.NO_FLIP, lambda e: True),
]
