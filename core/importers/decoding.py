"""Turns bytes into text."""

import re
from contextlib import suppress

from core.errors import N_
from core.importers.errors import UnreadableFileError
from core.importers.questions import Choice, Question

JAPANESE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jis_2004")
JAPANESE_OR_WESTERN = (*JAPANESE, "cp1252")
LIKELIEST = "likeliest"  # for a caller who cannot ask

# Each codec, and the names that files and people give to it or to a part of it.
_LEGACY = {
    "cp932": "cp932|s(?:hift)?.?jis|windows.31j",
    "euc_jis_2004": "euc.?j.*",
    "cp1252": "(?:cp|windows.?)1252|latin.?1|iso.8859.1",
    "gb18030": "gb.*",
    "cp949": "cp949|euc.?kr",
    "cp950": "cp950|big.?5",
    "cp1251": "(?:cp|windows.?)1251",
}
_WHICH = N_("Which text encoding reads correctly?")
_SAMPLE = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f][^\0-\x1f,;\"\]]{0,20}")
_APART = re.compile(r"(?<![A-Za-z])(?<![^\0-\x7f])[^\0-\x7f]++(?![A-Za-z])")
_NAME = re.compile("[一-龥]{2,}|[ｦ-ﾟ]{3,}")
_FIRST_RARE_KANJI = b"\x99"  # in Shift_JIS, where half-width kana come later too


def decode(
    data: bytes, encodings: tuple[str, ...] = JAPANESE_OR_WESTERN, stated: str | None = None
) -> str:
    """The text, less any byte order mark. The fewer the `encodings`, the surer the choice."""
    import chardet  # slow to import, and only a worker needs it

    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the only telling bytes may be the last
        include_encodings=encodings,
        no_match_encoding="cp932",  # ○ and ● alone are too little to look Japanese
        compat_names=False,
    )["encoding"]
    if guess in _LEGACY:
        named = [
            one
            for one, names in _LEGACY.items()
            if re.fullmatch(names, stated or "", re.IGNORECASE)
        ]
        if text := next((text for one in named if (text := _text(data, one))), None):
            return text
        if "cp1252" in encodings and (other := _second_opinion(data, guess)):
            if stated != LIKELIEST:
                doubt = N_("I can't tell how that file's text is encoded.")
                raise Question(doubt, _WHICH, choices=_choices(data, other, guess))
            guess = other
    if guess is None or (text := _text(data, guess)) is None:
        raise UnreadableFileError
    return text


def other_encodings(data: bytes) -> list[Question]:
    unicode = data.startswith((b"\xff\xfe", b"\xfe\xff", b"PK")) or _text(data, "utf-8")
    choices = [] if unicode else _choices(data)
    return [Question(_WHICH, choices=choices)] * bool(choices)


def _second_opinion(data: bytes, guess: str) -> str | None:
    """Western text, read as Japanese, has only rare kanji or ones in mid-word: `N橾ez`."""
    western = guess == "cp1252"
    for encoding in ("euc_jis_2004", "cp932") if western else (guess,):
        for word in (found[0] for found in _APART.finditer(_text(data, encoding) or "")):
            if b"" < word.encode("cp932", "ignore") < _FIRST_RARE_KANJI or (
                western and _NAME.fullmatch(word)
            ):
                return encoding if western else None
    return None if western or not _text(data, "cp1252") else "cp1252"


def _choices(data: bytes, *first: str) -> list[Choice]:
    samples = (
        (one, _SAMPLE.search(_text(data, one) or "")) for one in dict.fromkeys([*first, *_LEGACY])
    )
    return [Choice({"encoding": one}, sample[0]) for one, sample in samples if sample]


def _text(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode(encoding)
    return None
