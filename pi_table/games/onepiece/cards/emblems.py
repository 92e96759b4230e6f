"""The sign that stands in for the art of a card that has no picture.

The phones have them as page/emblems.ttf, which fontTools cuts from the kiosk's font:
pyftsubset Symbola.ttf --no-hinting --text=EVERY_SIGN --output-file=emblems.ttf
"""

from engine.onepiece.cards import DON, EVENT, STAGE, Printed

_PRACTICE = {
    f"PT01-{number:03}": sign
    for number, sign in enumerate("🔥⚓🍳🛢🐦🗡💣🐟🌳⚔🦁💥🛡⛵👑🏮📖🐢🕊🦊🔭🐙🐍🔱🐋🌊🔦🗼", 1)
}
_BY_CATEGORY = {EVENT: "💥", STAGE: "🏰", DON: "⚡"}
_BY_ATTRIBUTE = {"slash": "⚔", "strike": "👊", "ranged": "🎯", "special": "✨", "wisdom": "📖"}
_OTHER = "❓"
EVERY_SIGN = "".join([*_PRACTICE.values(), *_BY_CATEGORY.values(), *_BY_ATTRIBUTE.values(), _OTHER])


def emblem_of(card: Printed) -> str:
    """A practice card has its own. Any other shows its kind, or its attribute."""
    attribute = "".join(card.attributes[:1]).lower()
    usual = _BY_CATEGORY.get(card.category) or _BY_ATTRIBUTE.get(attribute, _OTHER)
    return _PRACTICE.get(card.number, usual)
