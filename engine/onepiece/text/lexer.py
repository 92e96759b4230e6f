"""Cuts card text into tokens, evening out the ways in which prints spell one thing."""

import re
import unicodedata
from typing import NamedTuple

from engine.onepiece.cards import fold
from engine.onepiece.effects import KEYWORDS

TIMINGS = (
    "On Play", "When Attacking", "On Block", "On K.O.", "Activate: Main", "Main", "Counter",
    "Trigger", "On Your Opponent's Attack", "End of Your Turn", "End of Your Opponent's Turn",
    "Start of Your Turn",
)  # fmt: skip
MARKS = ("Once Per Turn", "Your Turn", "Opponent's Turn")
BREAK = "¶"
THIRD_PERSON = "-s"  # stands before a verb that has the opponent for its subject


class Token(NamedTuple):
    """A word is its own kind. Kinds in capitals carry a value."""

    kind: str
    value: str | int = ""
    start: int = 0


_BRACKETED = {
    fold(word): (kind, word)
    for kind, words in (("KEYWORD", KEYWORDS), ("TIMING", TIMINGS), ("MARK", MARKS))
    for word in words
}
_PLURALS = "card character event stage leader effect type name color hand phase attribute area deck"
_VERBS = "gain include attack activate battle deal become leave take win lose cost"
_WORDS = {f"{word}s": word for word in f"{_PLURALS} {_VERBS}".split()} | {
    f"{verb}{'es' if verb == 'trash' else 's'}": f"{THIRD_PERSON} {verb}"
    for verb in "trash return place draw reveal shuffle add choose rest play give set turn".split()
}
_WORDS |= {
    "has": "have", "are": "is", "does": "do", "don't": "do not", "doesn't": "do not", "an": "a",
    "haven't": "have not", "can't": "cannot", "fewer": "less", "them": "it", "they": "it",
    "those": "that", "these": "that", "yours": "your", "were": "was", "colour": "color",
    "colours": "color", "multicoloured": "multicolored", "k.o.": "ko", "k.o.'d": "koed",
    "k.o.'s": "ko", "k.o.s": "ko", "don!!": "don", "card(s)": "card", "greater": "more", "higher": "more",
    "lower": "less", "whenever": "when", "characters'": "character 's", "cards'": "card 's",
    "get": "gain", "gets": "gain", "discard": "trash", "discards": f"{THIRD_PERSON} trash",
    "discarded": "trashed", "did": "do", "took": "take", "contains": "have", "players": "player",
    "owners'": "owner 's", "it's": "it is", "another": "a other",
}  # fmt: skip
_NUMERALS = {"two": 2, "three": 3, "four": 4, "five": 5}
_TOKEN = re.compile(
    r"""\[(?P<bracket>[^\[\]]*)\] | \{(?P<TYPE>[^{}]*)\} | <(?P<ATTRIBUTE>[^<>]*)>
    | "(?P<QUOTE>[^"]*)" | (?P<aside>\([^()]*\)) | (?P<circle>[①-⑩➀-➉❶-❿])
    | (?P<bullet>[•・●]|(?<=[\n:.])\s*-(?=\s)) | (?P<span>(?<=\d)-(?=\d))
    | (?P<SIGNED>[+-]\s?(?:\d{1,3},000|\d{1,6})) | (?P<NUM>\d{1,3},000|\d{1,6})
    | (?P<theirs>(?:(?:your|the)\s+)?opponent's) | (?P<facing>face[-\s](?:up|down))
    | (?P<word>k\.o\.(?:'[ds]|s\b)?|don\s?!!|card\(s\)|[a-z]+n't|(?:cards|characters|owners)'|it's|[a-z]+|'s)
    | (?P<other>\n|[^\s,])""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = str.maketrans("−–—‐‑‘’“”×〈〉《》", "-----''\"\"x<>{}")
_REMINDER = re.compile(r"\((When this|This) card|\(After your opponent declares", re.IGNORECASE)


def even(text: str) -> str:
    """The text that tokens point into."""
    kept = (c if "①" <= c <= "⑩" else unicodedata.normalize("NFKC", c) for c in text)
    return "".join(kept).translate(_SIGNS)


def _bracket(inside: str, start: int) -> Token:
    if given := re.fullmatch(r"don!!x(\d{1,2})", fold(inside)):
        return Token("GIVEN", int(given[1]), start)
    return Token(*_BRACKETED.get(fold(inside), ("NAME", inside.strip())), start)


def _is_reminder(aside: str, before: list[Token]) -> bool:
    """Brackets that explain a keyword or a cost symbol. Any others are real text (R10)."""
    kinds = [token.kind for token in before if token.kind != BREAK]
    if kinds[-1:] in (["CIRCLE"], ["KEYWORD"]) or kinds[-2:] == ["don", "SIGNED"]:
        return True
    return "KEYWORD" in kinds and bool(_REMINDER.match(" ".join(aside.split())))


def tokenize(text: str) -> list[Token]:
    """Commas and reminder text are dropped; anything else that is strange becomes a token."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        group, start = match.lastgroup or "", match.start()
        found = match[group]
        if group == "bracket":
            tokens.append(_bracket(found, start))
        elif group == "aside":
            if not _is_reminder(found, tokens):
                tokens.append(Token("ASIDE", found, start))
        elif group == "circle":
            tokens.append(Token("CIRCLE", int(unicodedata.numeric(found)), start))
        elif group in ("SIGNED", "NUM"):
            tokens.append(Token(group, int(re.sub(r"[\s,]", "", found)), start))
        elif group == "word" and found.lower() in _NUMERALS:
            tokens.append(Token("NUM", _NUMERALS[found.lower()], start))
        elif group.isupper():
            tokens.append(Token(group, found.strip(), start))
        else:
            word = {"bullet": "•", "theirs": "opponent's", "span": "to"}.get(group, found.lower())
            word = word.replace(" ", "-" if group == "facing" else "").replace("\n", BREAK)
            tokens += [Token(part, "", start) for part in _WORDS.get(word, word).split()]
    return tokens
