"""What a room's light and a cheap camera do to a clean picture."""

import cv2
import numpy as np

from models.scenes.tables import Rng, noise


def light_colour(rng: Rng) -> np.ndarray:
    """Gains for blue, green and red: mostly near white, at times a lamp or a party light."""
    kind = rng.random()
    if kind < 0.6:
        gains = rng.uniform(0.86, 1, 3)
    elif kind < 0.8:
        warmth = rng.uniform(0.1, 0.6)
        gains = np.array([1 - warmth, 1 - warmth * rng.uniform(0.2, 0.55), 1])
    elif kind < 0.9:
        chill = rng.uniform(0.1, 0.45)
        gains = np.array([1, 1 - chill * rng.uniform(0.3, 1), 1 - chill])
    else:
        gains = rng.uniform(0.3, 1, 3)
    return np.asarray(gains / gains.max(), np.float32)


def _light(rng: Rng, picture: np.ndarray, bumps: float) -> np.ndarray:
    size = picture.shape[1], picture.shape[0]
    level = rng.uniform(0.65, 1.2) if rng.random() < 0.75 else rng.uniform(0.16, 0.7)
    field = level * np.exp(noise(rng, size, (bumps, bumps)) * rng.uniform(0, 0.16))
    if rng.random() < 0.22:  # a cast shadow
        edge = noise(rng, size, (bumps, bumps)) * rng.uniform(2, 40)
        field *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.7)
    if rng.random() < 0.06:  # an LED's bands
        rows = np.arange(size[1], dtype=np.float32)[:, None]
        field *= 1 + np.sin(rows / rng.uniform(6, 40) + rng.uniform(0, 7)) * rng.uniform(0.04, 0.2)
    colour = light_colour(rng)
    lit = cv2.multiply(picture, cv2.merge([field * gain for gain in colour]))
    if rng.random() < 0.25:  # glare off the cards' varnish
        veil = np.clip(noise(rng, size, (bumps, bumps)) * 0.6 + 0.2, 0, 1) * rng.uniform(0.2, 0.72)
        sheen = cv2.merge([veil * gain * min(level * 270, 255) for gain in colour])
        lit = lit * cv2.merge([1 - veil] * 3) + sheen
    return np.asarray(lit + np.float32(rng.random() ** 2 * 40 * level))


def smear(picture: np.ndarray, length: float, degrees: float) -> np.ndarray:
    """Motion blur."""
    side = int(length) // 2 * 2 + 3
    kernel = np.zeros((side, side), np.uint8)
    step = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) * length / 2
    start, end = (((side // 2 + sign * step) * 16).astype(int).tolist() for sign in (-1, 1))
    cv2.line(kernel, start, end, (255,), 1, cv2.LINE_AA, 4)
    return cv2.filter2D(picture, -1, kernel.astype(np.float32) / kernel.sum())


def photograph(rng: Rng, clean: np.ndarray, detail: float, bumps: float = 2) -> bytes:
    """Light, blur, grain and compress a picture. `detail` is an index's length in pixels."""
    picture = _light(rng, clean.astype(np.float32), bumps)
    blur = rng.random()
    if blur < 0.12:
        picture = smear(picture, rng.uniform(0.1, 0.36) * detail, rng.uniform(0, 180))
    sigma = rng.uniform(0.03, 0.115) * detail if blur > 0.7 else rng.uniform(0.3, 0.8)
    picture = cv2.GaussianBlur(picture, (0, 0), max(sigma, 0.3))
    if rng.random() < 0.6:
        grain = cv2.resize(
            rng.standard_normal((clean.shape[0] * 2 // 3, clean.shape[1] * 2 // 3, 3), np.float32),
            (clean.shape[1], clean.shape[0]),
        )
        picture = picture + grain * np.float32(rng.random() ** 2 * 9)
    if rng.random() < 0.35:  # in-camera sharpening
        amount = rng.uniform(0.3, 1.4)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22)) * 255).astype(np.uint8)
    shot = cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0)), curve)
    grey = cv2.cvtColor(cv2.cvtColor(shot, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    saturation = 0 if rng.random() < 0.01 else rng.uniform(0.5, 1.3)
    shot = cv2.addWeighted(shot, saturation, grey, 1 - saturation, 0)
    quality = int(rng.integers(35, 96) if detail > 9 else rng.integers(65, 96))
    return cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
