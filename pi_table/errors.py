class BadInput(Exception):
    """Something that the user gave cannot be used. The message names the place and the cause."""


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made short and safe to print inside a message."""
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:limit])
    return f"'{shown}{'…' if len(text) > limit else ''}'"
