"""Composes Hangul from 두벌식 keystrokes, since a Pi with no desktop has no input method.

>>> compose("".join(map(jamo_of_key, "alstn"))), compose("ㄷㅏㄹㄱㅇㅣ"), compose("ㄷㅏㄹㄱㅏ")
('민수', '닭이', '달가')
"""

import re

_KEYS = dict(
    zip(
        "qwertyuiopasdfghjklzxcvbnmQWERTOP",
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ",
        strict=True,
    )
)
INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
# In Unicode's order, each as the keys that type it.
VOWELS = "ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ".split()
FINALS = [
    "",
    *"ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ".split(),
    *"ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ".split(),
]


def _longest_first(options: list[str]) -> str:
    return "|".join(sorted(options, key=len, reverse=True))


_SYLLABLE = re.compile(
    f"([{INITIALS}])?({_longest_first(VOWELS)})(?(1)(?:({_longest_first(FINALS[1:])})(?![ㅏ-ㅣ]))?)"
)


def jamo_of_key(letter: str) -> str:
    return _KEYS.get(letter) or _KEYS.get(letter.lower(), letter)


def _syllable(match: re.Match[str]) -> str:
    initial, vowel, final = match.groups("")
    if not initial:
        return chr(ord("ㅏ") + VOWELS.index(vowel))
    return chr(
        ord("가") + (INITIALS.index(initial) * 21 + VOWELS.index(vowel)) * 28 + FINALS.index(final)
    )


def compose(strokes: str) -> str:
    return _SYLLABLE.sub(_syllable, strokes)
