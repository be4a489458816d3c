"""Opens a ZIP of game files, since shogi players keep one file for each game."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from core.importers.errors import UnreadableFileError, expands_too_far, too_many_rows
from core.limits import MAX_EXPANDED_BYTES, MAX_FILE_BYTES, MAX_ROWS

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
# zipfile raises RuntimeError for a password, and ValueError for a bad offset or name.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def unpack(data: bytes) -> list[bytes] | None:
    """The files in a ZIP, or None if this is not one or is a workbook."""
    if not data.startswith(_SIGNATURES):
        return None
    try:
        with ZipFile(BytesIO(data)) as archive:
            if not _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                return None
            members = [member for member in archive.infolist() if _is_users_file(member)]
            _check(members)
            return [_read(archive, member) for member in members]
    except _DAMAGE:
        raise UnreadableFileError from None


def _is_users_file(member: ZipInfo) -> bool:
    parts = member.filename.replace("\\", "/").split("/")
    hidden = any(part == "__MACOSX" or (part.startswith(".") and part.strip(".")) for part in parts)
    return bool(parts[-1]) and not hidden


def _check(members: list[ZipInfo]) -> None:
    if len(members) > MAX_ROWS:
        raise too_many_rows()
    sizes = [member.file_size for member in members]
    if sum(sizes) > MAX_EXPANDED_BYTES or max(sizes, default=0) > MAX_FILE_BYTES:
        raise expands_too_far()
    # zipfile cannot limit the output of the other methods.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise UnreadableFileError


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # bounded, in case the stated size is false
