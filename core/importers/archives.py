"""Opens a ZIP of game files, since shogi and Go players keep one file for each game."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from core.importers.errors import UnreadableFileError, expands_too_far, too_many_files
from core.limits import MAX_EXPANDED_BYTES, MAX_FILE_BYTES, MAX_FILES_IN_A_ZIP

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_LISTED_FILE = b"PK\x01\x02"
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
# zipfile raises RuntimeError for a password, and ValueError for a bad offset or name.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Archive(ZipFile):
    """A ZIP that unpacks to no more than the limit, as long as each read is given a size."""

    def __init__(self, data: bytes) -> None:
        if data.count(_LISTED_FILE) > MAX_FILES_IN_A_ZIP:  # before zipfile lists them all
            raise too_many_files()
        super().__init__(BytesIO(data))
        if sum(member.file_size for member in self.infolist()) > MAX_EXPANDED_BYTES:
            raise expands_too_far()
        # zipfile cannot limit the output of the other methods.
        if {member.compress_type for member in self.infolist()} - {ZIP_STORED, ZIP_DEFLATED}:
            raise UnreadableFileError


def unzip(data: bytes) -> list[tuple[str, bytes]] | None:
    """The names and contents of a ZIP's files, or None if this is not one or is a workbook."""
    if not data.startswith(_SIGNATURES):
        return None
    try:
        with Archive(data) as archive:
            if not _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                return None
            members = [member for member in archive.infolist() if _is_users_file(member)]
            if any(member.file_size > MAX_FILE_BYTES for member in members):
                raise expands_too_far()
            return [(member.filename, _read(archive, member)) for member in members]
    except _DAMAGE:
        raise UnreadableFileError from None


def _is_users_file(member: ZipInfo) -> bool:
    parts = member.filename.replace("\\", "/").split("/")
    hidden = any(part == "__MACOSX" or (part.startswith(".") and part.strip(".")) for part in parts)
    return bool(parts[-1]) and not hidden


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # bounded, in case the stated size is false
