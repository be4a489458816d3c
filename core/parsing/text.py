"""Makes typed text safe to store and fair to compare."""

import unicodedata

_ZERO_WIDTH_JOINER = "\u200d"  # invisible, but it holds compound emoji together
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"  # Hangul's, and blanks in Braille and music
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


def visible(text: str) -> bool:
    """Whether anything shows. Some letters and symbols are drawn as nothing at all."""
    return any(unicodedata.category(one)[0] in "LNPS" and one not in _FILLERS for one in text)
