"""Turns bytes into text."""

from charset_normalizer import from_bytes

from core.importers.errors import UnreadableFileError

_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp", "cp1252"]


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise UnreadableFileError
    return str(match)
