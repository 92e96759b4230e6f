"""Decides which corner indices belong to one card, and to which outline."""

import itertools
from dataclasses import replace

import numpy as np

from pi_table.vision.networks import Index, Outline
from pi_table.vision.reading import DetectedCard, odds_of

_FIRM = 0.85  # a lone index less real than this is only a guess
_FOUND = 0.45  # and so is one that the finder believes in less than this
# An index's middle lies this far out on its card, less so many of its lengths across and along.
_INDEX_REACH, _INSET = 0.465, (0.62, 0.95)
_PARALLEL = 0.13  # the sine of the angle between a card's corners and its outline
_CONCENTRIC = 0.12  # of the outline's size


def _offset(one: Index, other: Index) -> tuple[float, float, float]:
    """Where the other lies, across and down in index lengths, and the cosine between them."""
    down, step = one.down / one.length, other.centre - one.centre
    length = (one.length + other.length) / 2
    across = down[1] * step[0] - down[0] * step[1]
    return (
        float(across / length),
        float(down @ step / length),
        float(down @ other.down / other.length),
    )


def could_share_a_card(one: Index, other: Index) -> bool:
    if not 0.55 < one.length / other.length < 1.8:
        return False
    across, down, cosine = _offset(one, other)
    if cosine < -0.75:
        return down > 0.3 and 1.8 < np.hypot(across, down) < 21
    return cosine > 0.85 and 1.5 < abs(across) < 12 and abs(down) < abs(across) * 0.6


def opposite_places(index: Index, like: DetectedCard) -> list[Index]:
    """Where its card's far corner may be, going by another card of the deck."""
    pairs = itertools.combinations(like.indices, 2)
    one, other = next(((a, b) for a, b in pairs if a.down @ b.down < 0), (None, None))
    if one is None or other is None:
        return []
    # As complex numbers, so that turning is multiplying.
    step, down = complex(*(other.centre - one.centre)), complex(*(one.down - other.down))
    step *= np.exp(1j * np.angle(complex(*index.down) / down))
    steps = step * np.exp(1j * np.array([0, -0.06, 0.06]))  # an index's angle is only so exact
    return [replace(index, points=index.points[::-1] + np.array([s.real, s.imag])) for s in steps]


def agreement(one: Index, other: Index) -> float:
    """The odds that both name one card."""
    return float(np.exp(one.ranks + other.ranks).sum() * np.exp(one.suits + other.suits).sum())


def misfit_of(index: Index, outline: Outline) -> float:
    """How far an index is from where this card would have one. Above 1, it is another card's."""
    across, along = outline.place_of(index.centre)
    cosine = -np.sign(along) * (index.down @ outline.axes[1]) / index.length
    size = index.length / outline.height
    if cosine < 0.86 or not 0.04 < size < 0.33:
        return 9.0
    wanted = _INDEX_REACH - size * _INSET[0], _INDEX_REACH - size * _INSET[1]
    return float(np.hypot((abs(across) - wanted[0]) / 0.2, (abs(along) - wanted[1]) / 0.14))


def expected_places(outline: Outline) -> list[np.ndarray]:
    """Where a card's two indices have their ranks and suits: small, usual and jumbo ones."""
    places = []
    for size, end in itertools.product((0.075, 0.11, 0.16), (-1, 1)):
        middle = (_INDEX_REACH - size * np.array(_INSET)) * (outline.width, outline.height)
        half = np.array([0, size * outline.height / 2])
        places.append(
            outline.centre + end * np.array([middle + half, middle - half]) @ outline.axes
        )
    return places


def _by_name(indices: list[Index]) -> list[list[Index]]:
    groups = [[index] for index in indices]
    pairs = [
        (agreement(one, other), float(one.down @ other.down) < 0, a, b)
        for (a, one), (b, other) in itertools.combinations(enumerate(indices), 2)
        if agreement(one, other) > 0.04 and could_share_a_card(one, other)
    ]
    for agreed, opposite, a, b in sorted(pairs, reverse=True):
        one, other = groups[a], groups[b]
        # Weak agreement joins only a lone corner to its opposite, never two named cards.
        lone = min(len(one), len(other)) == 1 and opposite
        if one is not other and len(one) + len(other) <= 4 and (agreed > 0.5 or lone):
            one += other
            groups = [one if group is other else group for group in groups]
    return list({id(group): group for group in groups}.values())


def card_of(indices: list[Index], outline: Outline | None = None) -> DetectedCard:
    realness = 1 - np.prod([1 - index.real for index in indices])
    weak = max(index.found for index in indices) < (0.25 if outline else _FOUND)
    return DetectedCard(odds_of(indices), indices, outline, doubted=bool(realness < _FIRM or weak))


def _lies_within(index: Index, outline: Outline) -> bool:
    return misfit_of(index, outline) < 1 and outline.holds(index.centre, 0.47)


def _claim(outline: Outline, groups: list[list[Index]]) -> DetectedCard | None:
    """Take from `groups` the indices that fit an outline best."""

    def fit(group: list[Index]) -> float:
        misfits = [misfit_of(index, outline) for index in group]
        return sum(1.6 - misfit if misfit < 1 else -0.3 for misfit in misfits)

    fitting = sorted((group for group in groups if fit(group) > 0), key=fit, reverse=True)
    if not fitting:
        return None
    best = fitting[0]
    groups[:] = [group for group in groups if group is not best]
    card = card_of(best, outline)
    for other in fitting[1:]:
        if len(best) > 1 and len(other) > 1 and all(_lies_within(i, outline) for i in other + best):
            # It has four corners, and one pair is misread. Nothing shows through a card.
            groups[:] = [group for group in groups if group is not other]
            odds = (card.odds + odds_of(other)) / 2
            return DetectedCard(odds, best + other, outline, doubted=True)
    rivals = [g for g in fitting[1:] if len(g) == 1 and g[0].down @ best[0].down < 0]
    if len(best) == 1 and rivals and misfit_of(rivals[0][0], outline) < 0.6:
        # Its two corners name different cards. The clearer one wins only if the other is vague.
        groups[:] = [group for group in groups if group is not rivals[0]]
        both = [card, card_of(rivals[0], outline)]
        vague, clear = sorted(both, key=lambda seen: seen.odds.max() * seen.indices[0].real)
        if vague.odds.max() * vague.indices[0].real < 0.6:
            return clear
        return DetectedCard((vague.odds + clear.odds) / 2, best + rivals[0], outline, doubted=True)
    return card


def _outline_around(indices: list[Index], outline: Outline) -> Outline | None:
    """The true outline, where the finder drew one squarely between two opposite corners.

    That is a picture's frame, or the card at the wrong size. Another card that lay so would hide
    one of the corners.
    """
    middle = np.mean([index.centre for index in indices], axis=0)
    askew = np.mean([abs(index.down @ outline.axes[0]) / index.length for index in indices])
    if not card_of(indices).whole or askew > _PARALLEL or not outline.holds(middle, _CONCENTRIC):
        return None
    across, along = np.abs([outline.axes @ (index.centre - middle) for index in indices]).mean(0)
    length = indices[0].length
    height = (along + length * _INSET[1]) / _INDEX_REACH
    width = across / max(0.1, _INDEX_REACH - length / height * _INSET[0])
    fits = 0.5 < width / height < 0.9 and 0.5 < outline.height / height < 1.6
    return Outline(middle, width, height, outline.angle, outline.found) if fits else None


def _claim_framed(outline: Outline, groups: list[list[Index]]) -> DetectedCard | None:
    for indices in groups:
        if around := _outline_around(indices, outline):
            groups[:] = [other for other in groups if other is not indices]
            return card_of(indices, around)
    return None


def group(
    indices: list[Index], outlines: list[Outline]
) -> tuple[list[DetectedCard], list[Outline]]:
    """The cards that these indices make, and the outlines that none of them fits."""
    groups, cards, bare = _by_name(indices), [], []
    for outline in outlines:
        if card := _claim(outline, groups) or _claim_framed(outline, groups):
            cards.append(card)
        else:
            bare.append(outline)
    rest = [card_of(indices) for indices in groups]
    # Nothing shows through a card, so a stray index in the middle of one is a piece of its picture.
    covers = [
        card.outline for card in cards if card.outline and card.card and len(card.indices) > 1
    ]
    rest = [
        card
        for card in rest
        if (card.odds.max() > 0.3 and max(index.found for index in card.indices) > 0.25)
        and (
            card.card
            or not any(np.abs(cover.place_of(card.centre)).max() < 0.4 for cover in covers)
        )
    ]
    named = [card for card in rest if card.card and card.whole]
    # Nor is an outline that was drawn badly around a named card another card.
    bare = [
        o
        for o in bare
        if all(np.abs(o.place_of(card.centre)).max() > 0.3 or _is_over(o, card) for card in named)
    ]
    return cards + rest, bare


def _is_over(outline: Outline, card: DetectedCard) -> bool:
    """Whether a card of this outline could lie across another and leave its corners showing."""
    span = max(float(np.hypot(*(index.centre - card.centre))) for index in card.indices) * 2
    clear = all(np.abs(outline.place_of(index.centre)).max() > 0.47 for index in card.indices)
    return clear and 0.85 < outline.height / span < 1.45
