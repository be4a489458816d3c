"""Turns bytes into text."""

from core.importers.errors import UnreadableFileError

JAPANESE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jis_2004")
JAPANESE_OR_WESTERN = (*JAPANESE, "cp1252")


def decode(data: bytes, encodings: tuple[str, ...] = JAPANESE_OR_WESTERN) -> str:
    """The text, less any byte order mark. The fewer the `encodings`, the surer the choice."""
    import chardet  # slow to import, and only a worker needs it

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the only telling bytes may be the last
        include_encodings=encodings,
        no_match_encoding="cp932",  # ○ and ● alone are too little to look Japanese
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UnreadableFileError
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise UnreadableFileError from None
