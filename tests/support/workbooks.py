"""Makes XLSX files, as openpyxl saves them or with XML of one's own."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"
NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def book_of(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def parts_of(book):
    with ZipFile(BytesIO(saved(book))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def with_rows(rows, strings=""):
    """A workbook with XML such as Excel writes and openpyxl does not."""
    parts = parts_of(book_of(Log=[]))
    parts[SHEET] = f'<worksheet xmlns="{NAMESPACE}"><sheetData>{rows}</sheetData></worksheet>'
    parts["xl/strings.xml"] = f'<sst xmlns="{NAMESPACE}">{strings}</sst>'
    link = '<Relationship Id="text" Type="relationships/sharedStrings" Target="strings.xml"/>'
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace("</Relationships>", f"{link}</Relationships>")
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace('fullCalcOnLoad="1"', "")
    return parts
