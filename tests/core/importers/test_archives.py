from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from core.importers import archives
from core.importers.archives import unzip
from core.importers.errors import UnreadableFileError
from tests.support.refusals import refused


def zipped(files, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_folders_and_system_files_are_left_out():
    files = {"棋譜/": "", "棋譜/1.kif": "a", "./2": "b", ".DS_Store": "c", "__MACOSX/1.kif": "d"}
    assert [data for _, data in unzip(zipped(files))] == [b"a", b"b"]


def test_tables_and_workbooks_are_not_archives():
    workbook = BytesIO()
    Workbook().save(workbook)
    assert unzip(workbook.getvalue()) is None
    assert unzip(zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"})) is None
    assert unzip(b"PK,result\n1,win\n") is None


@pytest.mark.parametrize(
    ("limit", "most", "error"),
    [
        ("MAX_EXPANDED_BYTES", 10, "too large once it is unpacked"),
        ("MAX_FILE_BYTES", 6, "too large once it is unpacked"),
        ("MAX_FILES_IN_A_ZIP", 2, "ZIP holds over"),
    ],
)
def test_limits(monkeypatch, limit, most, error):
    data = zipped({"a": "123456", "b": "1234"})
    monkeypatch.setattr(archives, limit, most)
    assert [content for _, content in unzip(data)] == [b"123456", b"1234"]
    monkeypatch.setattr(archives, limit, most - 1)
    with refused(error):
        unzip(data)


def with_directory_byte(offset, value):
    data = bytearray(zipped({"a": "x" * 100}))
    data[data.index(b"PK\x01\x02") + offset] = value
    return bytes(data)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(zipped({"a": "x"})[:-10], id="cut short"),
        pytest.param(zipped({"a": "x"}, ZIP_BZIP2), id="bzip2"),
        pytest.param(with_directory_byte(8, 1), id="password"),
        pytest.param(with_directory_byte(24, 5), id="understated size"),
    ],
)
def test_an_archive_that_cannot_be_opened_is_refused(data):
    with pytest.raises(UnreadableFileError):
        unzip(data)
