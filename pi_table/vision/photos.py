"""Opens photos as phones save them."""

import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from pi_table.errors import BadInput
from pi_table.locale import _

BYTE_LIMIT = 200 << 20
PIXEL_LIMIT = 120_000_000
LONGEST_SIDE = 2400  # a card a tenth of this high is still easy to read
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp")


def _as_rgb(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I"):
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.mode in ("RGBA", "LA", "PA") or "transparency" in photo.info:
        ground = Image.new("RGBA", photo.size, (96, 96, 96))  # a cut-out card gets a grey table
        photo = Image.alpha_composite(ground, photo.convert("RGBA"))
    return photo if photo.mode == "RGB" else photo.convert("RGB")


def _decode(path: Path) -> np.ndarray:
    if path.stat().st_size > BYTE_LIMIT:
        raise BadInput(
            _("{file}: larger than the limit of {limit} MB.", file=path, limit=BYTE_LIMIT >> 20)
        )
    with Image.open(path, formats=("JPEG", "PNG", "WEBP", "BMP")) as opened:
        if opened.width * opened.height > PIXEL_LIMIT:
            raise Image.DecompressionBombError
        shrink = max(1, max(opened.size) / (LONGEST_SIDE * 0.66))
        opened.draft("RGB", (int(opened.width / shrink) or 1, int(opened.height / shrink) or 1))
        opened.load()
        try:
            upright = ImageOps.exif_transpose(opened) or opened
        except (ValueError, TypeError, SyntaxError):  # broken EXIF data; the picture is whole
            upright = opened
        photo = _as_rgb(upright)
        photo = photo.reduce(-(-max(photo.size) // LONGEST_SIDE))
        return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)


def open_photo(path: Path) -> np.ndarray:
    """Upright BGR, at most LONGEST_SIDE pixels long."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _decode(path)
    except Image.DecompressionBombError:
        cause = _("larger than the limit of {limit} megapixels.", limit=PIXEL_LIMIT // 10**6)
    except UnidentifiedImageError:
        cause = _("not a JPEG, PNG or WebP picture.")
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or _("the picture is damaged or cut short.")
    raise BadInput(f"{path}: {cause}")


def photos_in(folder: Path) -> list[Path]:
    """In the order that people expect: 2.jpg before 10.jpg."""

    def natural(file: Path) -> list[object]:
        parts = re.split("([0-9]+)", file.name.casefold())
        return [int(part) if n % 2 else part for n, part in enumerate(parts)]

    try:
        files = [f for f in folder.iterdir() if f.suffix.lower() in SUFFIXES and f.name[0] != "."]
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}") from None
    if not files:
        raise BadInput(_("{folder}: there are no photos in it.", folder=folder))
    return sorted(files, key=natural)
