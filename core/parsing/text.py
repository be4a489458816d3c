"""Makes typed text safe to store and fair to compare."""

import re
import unicodedata

_ZERO_WIDTH_JOINER = "\u200d"  # invisible, but it holds compound emoji together
# Drawn as nothing, though they pass for letters or marks: joiners, fillers, selectors and blanks.
INVISIBLE = dict.fromkeys(
    [
        0x34F,
        0x115F,
        0x1160,
        0x17B4,
        0x17B5,
        *range(0x180B, 0x1810),
        0x200D,
        0x2800,
        0x3164,
        *range(0xFE00, 0xFE10),
        0xFFA0,
        0xFFFC,
        0x1D159,
        *range(0xE0100, 0xE01F0),
    ]
)
_PUNCTUATION = re.compile(r"[\W_]")
_UNPRINTABLE = {"Cc", "Cf", "Cs"}  # controls, direction overrides and lone surrogates


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    if text.isprintable():  # nearly all text is, and imports tidy millions of cells
        return " ".join(text.split())
    printable = (
        character
        for character in text
        if character.isspace()
        or character == _ZERO_WIDTH_JOINER
        or unicodedata.category(character) not in _UNPRINTABLE
    )
    return " ".join("".join(printable).split())


def fold(text: str) -> str:
    """The form in which `Chess`, `chess ` and `ｃｈｅｓｓ` are equal."""
    return tidy(unicodedata.normalize("NFKC", text).casefold())


def visible(text: str | None) -> str:
    """The tidied text, or nothing if none of it would show."""
    text = tidy(text or "")
    shows = any(unicodedata.category(one)[0] not in "MZ" for one in text.translate(INVISIBLE))
    return text if shows else ""


def unpunctuated(text: str) -> str:
    """Folded, and with only its letters and digits: the form in which headers are matched."""
    return _PUNCTUATION.sub("", fold(text))
