"""The kinds of picture that phones and browsers save."""

from pathlib import Path
from typing import BinaryIO

from PIL import Image

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".jpe", ".png", ".webp", ".bmp", ".heic", ".heif", ".avif")
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "AVIF", "HEIF")
# What Pillow and its decoders raise for a file that is damaged or cut short.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)


def open_picture(file: Path | BinaryIO) -> Image.Image:
    """By what it holds, whatever it is called. No pixel is read yet."""
    import pi_heif  # here, since its decoder takes memory that most nights never need

    pi_heif.register_heif_opener()
    return Image.open(file, formats=_FORMATS)
