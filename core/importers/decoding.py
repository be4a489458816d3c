"""Turns bytes into text, with chardet."""

import re
from functools import lru_cache

from core.errors import N_
from core.importers.errors import UnreadableFileError
from core.importers.questions import Offer, Question

JAPANESE = ("cp932", "euc_jis_2004")
JAPANESE_OR_WESTERN = (*JAPANESE, "cp1252")

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# Each codec that can be stated, and the names that files and people give to it or to a part of it.
_LEGACY = {
    "cp932": "cp932|s(?:hift)?.?jis|windows.31j",
    "euc_jis_2004": "euc.?j.*",
    "cp1252": "(?:cp|windows.?)1252|latin.?1|iso.8859.1",
    "gb18030": "gb.*",
    "cp949": "cp949|euc.?kr",
    "cp950": "cp950|big.?5",
    "cp1251": "(?:cp|windows.?)1251",
}
_WHICH = N_("Which text encoding is the file in?")
_CHOICES = [Offer({"encoding": codec}) for codec in _LEGACY]


def decode(
    data: bytes, likely: tuple[str, ...] = JAPANESE_OR_WESTERN, stated: str | None = None
) -> str:
    """The text. Unless it is Unicode, it is in the `stated` encoding, or else a `likely` one."""
    named = [one for one, names in _LEGACY.items() if re.fullmatch(names, (stated or "").lower())]
    codec = _detected(data, likely)
    if codec is None:
        raise UnreadableFileError
    try:
        return data.decode(named[0] if named and codec not in _UNICODE else codec)
    except UnicodeDecodeError:
        if not named:
            raise UnreadableFileError from None
        doubt = N_("That file's text is not in the encoding {name}.")
        raise Question(doubt, _WHICH, choices=_CHOICES, name=stated) from None


def other_encodings(data: bytes) -> list[Question]:
    """The offer to state an encoding, for a file whose own was a guess."""
    guessed = _detected(data, JAPANESE_OR_WESTERN) in _LEGACY
    return [Question(_WHICH, choices=_CHOICES)] if guessed else []


@lru_cache(maxsize=1)  # a file is decoded to tell its format, and again to be read
def _detected(data: bytes, likely: tuple[str, ...]) -> str | None:
    import chardet  # slow to import, and only a worker needs it

    return chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the only telling bytes may be the last
        include_encodings=(*_UNICODE, *likely),
        no_match_encoding="cp932",  # ○ and ● alone are too little to look Japanese
        compat_names=False,
    )["encoding"]
