"""Text that people typed, made safe to print."""

import unicodedata

# Joiners hold emoji and some scripts together, and cannot move or hide other text.
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def is_unprintable(character: str) -> bool:
    return character not in _JOINERS and unicodedata.category(character) in _UNPRINTABLE


def printable(text: str) -> str:
    """Spell out control and direction characters, so that they cannot act on a screen."""
    return "".join(ascii(c)[1:-1] if is_unprintable(c) else c for c in text)


def quoted(value: object, longest: int = 40) -> str:
    """What someone typed, short and harmless enough to repeat in a message."""
    text = value if isinstance(value, str) else repr(value)
    return f'"{printable(text[:longest])}{"…" if len(text) > longest else ""}"'
