"""Signs that a flip is a card that has another name too: one that was counted, or that came with it."""

from collections.abc import Iterable

from engine.deck.cards import JOKERS, Card
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival
from pi_table.vision.networks import Outline
from pi_table.vision.pile import Counted, Pile
from pi_table.vision.reading import DetectedCard
from pi_table.vision.recognising import Surroundings
from pi_table.vision.stills import Still


def _is_named_like(seen: DetectedCard, counted: Counted) -> bool:
    """As that card, or plainly as a twin of it, which may well have its drawing."""
    name, known = seen.card, counted.card
    if not (name and known):
        return False
    twins = name[:-1] == known[:-1] and seen.plain_to_see
    return name == known or twins or {name, known} == set(JOKERS)


def look_alikes(arrival: Arrival, pile: Pile) -> list[tuple[Counted, Outline]]:
    """The latest cards whose drawing it has, though not their name, each with its place now."""
    seen, latest = arrival.seen, pile.counted[::-1][: limit.LATEST_CARDS]
    if seen.outline is None:
        return []
    there = Surroundings(Still(arrival.frame), seen.outline)
    matches = (
        (counted, there.find(counted.portrait.small))
        for counted in latest
        if counted.portrait and not (counted.gone or _is_named_like(seen, counted))
    )
    return [
        (counted, outline)
        for counted, (likeness, outline) in matches
        if likeness > limit.SAME_PICTURE
        # A corner that sticks out from under that card is another's.
        and not (seen.indices and seen.reach_on(outline) > limit.CORNER_AT_THE_EDGE)
    ]


def _has_a_corner_on(seen: DetectedCard, other: DetectedCard) -> bool:
    outline = other.outline
    return bool(outline and any(outline.holds(index.centre) for index in seen.indices))


def _lay_together(one: Arrival, other: Arrival) -> bool:
    at_once = max(one.since, other.since) <= min(one.last, other.last)
    return at_once and abs(one.since - other.since) < limit.JUST_SEEN


def other_names(arrival: Arrival, arrivals: Iterable[Arrival], pile: Pile) -> set[Card]:
    """New names that came with it, in corners of what an outline makes one card."""
    seen = arrival.seen
    together = (a for a in arrivals if len(a.views) > 1 and _lay_together(arrival, a))
    return {
        view.card
        for other in together
        for view in other.views[-limit.LATEST_VIEWS :]
        if view.card and view.card not in (seen.best, *pile.flipped)
        if _has_a_corner_on(view, seen) or _has_a_corner_on(seen, view)
    }
