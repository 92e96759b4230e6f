"""Tells cheaply what has moved or changed on the table, whatever the light does."""

import cv2
import numpy as np

from pi_table.vision import crops
from pi_table.vision.detection import Cue
from pi_table.vision.networks import Outline
from pi_table.vision.reading import DetectedCard, Reading

_THUMB_AREA = 160 * 90
_BLACK = 24  # added to a thumbnail's greys, or the grain of the darkest would pass for motion
_CHANGE_HEIGHT = 120  # a card's, in the pixels that the next three are in
_FAINTEST_LINE, _SHORTEST_LINE, _BLEED = 0.025, 8, 4
_CLEAR_OF_IT = 0.65  # how far out from a rough outline, whose edge is at 0.5
WITHIN = (slice(12, -12), slice(10, -10))  # of a cut-out card, clear of its edges


def thumbnail(frame: np.ndarray) -> np.ndarray:
    """Small and logarithmic, so that a change of light only adds to it."""
    height, width = frame.shape[:2]
    scale = (_THUMB_AREA / (height * width)) ** 0.5
    size = max(4, round(width * scale)), max(4, round(height * scale))
    sampled = cv2.resize(frame, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_LINEAR)
    grey = cv2.resize(cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    return cv2.log(grey.astype(np.float32) + _BLACK)


def moved_points(before: np.ndarray | None, after: np.ndarray) -> np.ndarray:
    """Where two thumbnails differ, once each row is lit alike: a lamp's flicker shows as bands."""
    if before is None or before.shape != after.shape:
        return np.ones(after.shape, bool)
    then, now = (cv2.exp(thumb) - (_BLACK - 1) for thumb in (before, after))
    relit = then * np.median(now / then, axis=1, keepdims=True)
    change = after - cv2.log(relit + (_BLACK - 1))
    return np.asarray(np.abs(change - cv2.blur(change, (9, 1))) > 0.13)


def share_of(moved: np.ndarray) -> float:
    """How much of the picture these points are, with a few stray ones taken for none."""
    count = int(np.count_nonzero(moved))
    return count / moved.size if count >= 4 else 0


def moved_share(before: np.ndarray, after: np.ndarray) -> float:
    return share_of(moved_points(before, after))


def hindrance(frame: np.ndarray, reading: Reading) -> Cue | None:
    """What a host could do to make the picture easier to read."""
    if np.percentile(frame[::16, ::16], 99.5) < (55 if reading.seen else 22):
        return Cue.DARK
    indices = [index for seen in reading.seen for index in seen.indices]
    lengths = [index.length for index in indices] or [seen.height / 10 for seen in reading.seen]
    if lengths and max(lengths) < 8:
        return Cue.FAR
    if indices:
        pieces = [crops.cut_index(frame, index.points) for index in indices[:4]]
    else:
        pieces = [seen.outline.cut(frame) for seen in reading.seen[:2] if seen.outline]
    detail = (
        [cv2.Laplacian(piece.mean(0), cv2.CV_32F).std() for piece in crops.normalised(pieces)]
        if pieces
        else [1]
    )
    return Cue.BLURRED if max(detail) < 0.2 else None


def sharpness(face: np.ndarray) -> float:
    """The steepest steps in a cut-out card, against its contrast: near 1 if it is sharp."""
    grey = cv2.cvtColor(face[WITHIN], cv2.COLOR_BGR2GRAY)
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return float(np.percentile(steps, 99) / (np.ptp(grey) + 1.0))


def drawing_of(grey: np.ndarray) -> np.ndarray:
    """What is drawn in a picture, whatever the light."""
    light = cv2.log(grey.astype(np.float32) + 16)
    return np.asarray(cv2.GaussianBlur(light, (0, 0), 1) - cv2.GaussianBlur(light, (0, 0), 4))


def _detail(piece: np.ndarray) -> np.ndarray:
    return drawing_of(cv2.cvtColor(piece, cv2.COLOR_BGR2GRAY))


def _likeness(one: np.ndarray, other: np.ndarray) -> float:
    details = _detail(one), _detail(other)
    if min(detail.std() for detail in details) < 1e-4:  # OpenCV finds a blank like anything
        return 0
    return float(cv2.matchTemplate(details[0], details[1], cv2.TM_CCOEFF_NORMED)[0, 0])


def was_there(seen: DetectedCard, frame: np.ndarray, earlier: np.ndarray) -> bool:
    """Whether what was read in `frame` already looked just so in an earlier one."""
    if frame.shape != earlier.shape:
        return False
    if seen.indices:
        pairs = [
            [crops.cut_index(f, index.points)[6:-6, 8:-8] for f in (frame, earlier)]
            for index in seen.indices
        ]
        return all(_likeness(*pair) > 0.85 for pair in pairs)
    assert seen.outline
    return likeness_within(seen.outline, frame, earlier) > 0.8


def likeness_within(outline: Outline, frame: np.ndarray, other: np.ndarray) -> float:
    """Of the drawings that two frames have in one place: 1 if they are the same."""
    return _likeness(*(outline.cut(picture)[WITHIN] for picture in (frame, other)))


def new_ink(outline: Outline, frame: np.ndarray, earlier: list[np.ndarray]) -> float:
    """The share of what is drawn on a card that no earlier frame shows in the same place.

    It is judged spot by spot, so a hand in each earlier frame hides only its own part.
    """

    def around(values: np.ndarray) -> np.ndarray:
        return cv2.blur(values, (9, 9))

    now = _detail(outline.cut(frame)[WITHIN])
    strength = np.sqrt(around(now * now).clip(1e-8))
    ink = strength > strength.max() * 0.3
    new = ink.copy()
    for other in {id(other): other for other in earlier if other.shape == frame.shape}.values():
        then = _detail(outline.cut(other)[WITHIN])
        new &= around(now * then) < 0.8 * strength * np.sqrt(around(then * then).clip(1e-5))
    return float(new.sum() / ink.sum())


def jolted_onto(earlier: np.ndarray, frame: np.ndarray) -> np.ndarray:
    """An earlier frame, moved as the whole picture has moved since."""
    if frame.shape != earlier.shape:
        return earlier
    before, after = (thumb - cv2.blur(thumb, (9, 9)) for thumb in map(thumbnail, (earlier, frame)))
    shift = np.array(cv2.phaseCorrelate(before, after)[0]) * frame.shape[0] / after.shape[0]
    matrix = np.column_stack([np.eye(2), shift])
    return cv2.warpAffine(earlier, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def changed_oblong(frame: np.ndarray, earlier: np.ndarray, near: Outline) -> Outline | None:
    """The box around every line that has come or gone near a card, if it has that card's size.

    A card that lands changes nothing beyond its own edge, so this needs nothing of its design.
    """
    if frame.shape != earlier.shape:
        return None
    step = near.height / _CHANGE_HEIGHT
    side = round(_CHANGE_HEIGHT * 2.4)
    reach = side * step / (1 + 2 * crops.CARD_MARGIN)
    now, then = (
        cv2.log(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY).astype(np.float32) + 16)
        for picture in (frame, earlier)
        for part in [crops.cut_card(picture, near.centre, reach, reach, np.pi / 2, (side, side))]
    )
    lines = cv2.blur(now - then, (2, 2)) - cv2.blur(now - then, (5, 5))
    grain = float(np.median(np.abs(lines[::3, ::3])))
    changed = (np.abs(lines) > max(_FAINTEST_LINE, grain * 6)).astype(np.uint8)
    shapes = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    long = [shape for shape in shapes if max(cv2.boundingRect(shape)[2:]) > _SHORTEST_LINE]
    if not long:
        return None
    hull = cv2.convexHull(np.concatenate(long))
    centre, sides, degrees = cv2.minAreaRect(hull)
    width, height = (np.array(sorted(sides)) - _BLEED) * step
    sized = abs(width / near.width - 1) < 0.16 and abs(height / near.height - 1) < 0.13
    if not sized or cv2.contourArea(hull) < sides[0] * sides[1] * 0.85:
        return None
    angle = np.radians(degrees + 90 if sides[1] > sides[0] else degrees)
    middle = near.centre + (np.array(centre) - side / 2) * step
    return Outline(middle, width, height, angle, 1, edged=True)


def _changes(
    frame: np.ndarray, earlier: list[np.ndarray], near: Outline
) -> tuple[np.ndarray, float]:
    """The places around a card that differ from every earlier frame, and their share of its area."""
    if any(frame.shape != other.shape for other in earlier):
        return np.zeros((0, 2)), 0
    after = thumbnail(frame)
    changes = after - np.array([thumbnail(other) for other in earlier])
    changes -= np.median(changes, axis=2, keepdims=True)
    scale = after.shape[0] / frame.shape[0]
    places = np.argwhere(np.abs(changes).min(0) > 0.2)[:, ::-1] / scale
    places = places[np.hypot(*(places - near.centre).T) < near.height * 1.1]
    return places, len(places) / scale**2 / (near.width * near.height)


def changed_share(frame: np.ndarray, earlier: np.ndarray, near: Outline) -> float:
    return _changes(frame, [earlier], near)[1]


def changed_beyond(frame: np.ndarray, earlier: list[np.ndarray], card: Outline) -> float:
    """The change around a card and clear of its edge, as a share of its area."""
    places, share = _changes(frame, earlier, card)
    reach = np.abs((places - card.centre) @ card.axes.T / (card.width, card.height)).max(1)
    return share * float(np.mean(reach > _CLEAR_OF_IT)) if share else 0


def changed_middle(
    frame: np.ndarray, earlier: np.ndarray, near: Outline, *older: np.ndarray
) -> np.ndarray | None:
    """The middle of the new ink around a card. A hand in just one earlier frame is none."""
    places, share = _changes(frame, [earlier, *older], near)
    return np.median(places, axis=0) if share > 0.03 else None
