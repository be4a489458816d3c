"""Uploads that are within the limit on a file's size, and as costly as one can be made."""

import random
from datetime import datetime, timedelta

from core.games import exports
from core.games.identity import traced
from core.games.model import Game
from core.models import Result
from tests.support.workbooks import NAMESPACE, with_rows, zipped

EXPORT_HEADERS = [*exports.HEADERS, exports.ID_HEADER]


def as_csv(headers, rows):
    return "\n".join(",".join(map(str, row)) for row in (headers, *rows)).encode()


def numbered(count):
    return [f"c{column}" for column in range(count)]


def wordy_workbook():
    """Under 40 KB, with one string of 200 characters in 380,000 cells."""
    row = "<row>" + '<c t="s"><v>0</v></c>' * 190 + "</row>"
    return zipped(with_rows(row * 2_000, f"<si><t>{'a' * 200}</t></si>"))


def workbook_of_long_lists():
    parts = with_rows("<row><c><v>1</v></c></row>")
    parts["xl/workbook.xml"] = (
        f'<workbook xmlns="{NAMESPACE}"><bookViews>{"<workbookView/>" * 290_000}</bookViews>'
        "</workbook>"
    )
    return zipped(parts)


def workbook_of_tiny_elements():
    parts = with_rows("<row><c><v>1</v></c></row>")
    parts["xl/styles.xml"] = f'<styleSheet xmlns="{NAMESPACE}">{"<a/>" * 1_300_000}</styleSheet>'
    return zipped(parts)


def cells_under_an_exports_headers():
    return as_csv([*EXPORT_HEADERS, *numbered(180)], [["", "", "win", *[""] * 186, "x"]] * 50_000)


def totals_under_an_exports_headers():
    return as_csv(EXPORT_HEADERS, [["", "", "1W 1L 0D", *[""] * 7]] * 199_000)


def one_long_row():
    return b"result\nwin" + ",勝ち".encode("cp932") * 2_000_000


def many_files(count, text):
    return zipped({f"{number:x}": text for number in range(count)})


def wide_league():
    rows = ([f"p{n % 97}", f"q{n % 89}", *(n * at % 7 for at in range(23))] for n in range(117_000))
    return as_csv(["winner", "loser", *numbered(23)], rows)


def league_of_strangers():
    return as_csv(["winner", "loser"], ([f"a{n:020}", f"b{n:020}"] for n in range(100_000)))


def distinct_cells():
    rows = (["win", *(f"{at:02}{row:x}" for at in range(20))] for row in range(57_000))
    return as_csv(["result", *numbered(20)], rows)


def incompressible_notes():
    """Under 10 MB as a workbook, and nearly `MAX_PACKED_BYTES` once its games are packed."""
    pick, count = random.Random(0), 30_000
    texts = ["result", "note", "win", *(pick.randbytes(100).hex() for _ in range(count))]

    def row(*strings):
        return "<row>" + "".join(f'<c t="s"><v>{one}</v></c>' for one in strings) + "</row>"

    games = (row(2, *(3 + (n + 9_000 * at) % count for at in range(3))) for n in range(count))
    strings = "".join(f"<si><t>{text}</t></si>" for text in texts)
    return zipped(with_rows(row(0, 1, 1, 1) + "".join(games), strings))


def a_season_for_each_game():
    return as_csv(["result", "season"], (["WL"[n % 3 % 2], f"season {n}"] for n in range(100_000)))


def long_export(columns):
    """100,000 games, as the bot exports them."""
    pick, start = random.Random(0), datetime.fromisoformat("2015-01-01")
    decks = [f"deck {number}" for number in range(4)]

    def game(number):
        details = dict(zip(numbered(columns), pick.choices(decks, k=columns), strict=True))
        details |= {"opponent": f"rival {pick.randrange(5_000)}", "side": "first"}
        return Game(Result("WL"[number % 3 % 2]), start + timedelta(minutes=47 * number), details)

    parts = (traced([*map(game, range(at, at + 2_000))]) for at in range(0, 100_000, 2_000))
    return exports.zipped("games", exports.write_export(numbered(columns), parts))
