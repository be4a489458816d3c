"""CPU time of whole imports in the terminal. Run it as `python -m tests.benchmarks.importing`.

With `--against CHECKOUT`, it compares the largest CSV import with that of another checkout,
such as the last release.

Otherwise the yardstick is the plainest import that could work: the csv module or openpyxl, then
SQLite. It knows the columns, and has no preview and no check for repeats.
"""

import argparse
import csv
import os
import random
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

SIZES = (10_000, 30_000, 100_000)
SHORITSU = [sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())"]
PLAIN = [sys.executable, "-m", "tests.benchmarks.importing", "--plain"]
PAIRS = 7


def rows(count):
    pick, start = random.Random(0), datetime.fromisoformat("2015-01-01")
    yield "date", "opponent", "side", "result", "rating", "deck"
    for game in range(count):
        yield (
            start + timedelta(minutes=47 * game),
            f"player {pick.randrange(5_000)}",
            pick.choice(["first", "second"]),
            pick.choice(["win", "win", "loss", "draw"]),
            pick.randrange(1_200, 1_900),
            f"deck {pick.randrange(20)}",
        )


def write_csv(path, table):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(table)
    return path


def write_xlsx(path, table):
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table:
        sheet.append(row)
    book.save(path)
    return path


def write_swollen_xlsx(path):
    """Under 1 MB, and 400 MB once unpacked."""
    with ZipFile(write_xlsx(path, rows(1)), "a", ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet2.xml", b"<row/>" * 70_000_000)
    return path


def write_wordy_xlsx(path):
    from tests.support.oversized import wordy_workbook

    path.write_bytes(wordy_workbook())
    return path


def results_beside(count, width, cell):
    yield "result", *(f"c{column}" for column in range(width))
    for row in range(count):
        yield "win", *(cell(row, column) for column in range(width))


def plain_import(path):
    if path.suffix == ".csv":
        table = csv.reader(path.read_text().splitlines())
    else:
        from openpyxl import load_workbook

        table = (list(map(str, row)) for row in load_workbook(path, read_only=True).active.values)
    with closing(sqlite3.connect("plain.db")) as connection, connection:
        connection.execute("CREATE TABLE games (date, opponent, side, result, rating, deck)")
        connection.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", table)


def measure(command, expected_status=0):
    """The median of three runs."""
    return sorted(measure_once(command, expected_status) for _ in range(3))[1]


def measure_once(command, expected_status, checkout=None):
    """The CPU seconds and the peak megabytes of a process with an empty database."""
    with tempfile.TemporaryDirectory() as scratch:
        source = str(checkout or Path.cwd())
        settings = {"SHORITSU_DATABASE_URL": "sqlite:///x.db", "PYTHONPATH": source}
        start = cpu_seconds_of_children()
        process = subprocess.Popen(
            command,
            cwd=scratch,
            env=os.environ | settings,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        peak = peak_megabytes(process)
        assert process.returncode == expected_status, command
        return cpu_seconds_of_children() - start, peak


def peak_megabytes(process):
    """Linux only. `ru_maxrss` would count the memory of this process, which it was forked from."""
    peak = 0
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                peak = int(line.split()[1]) / 1024
        time.sleep(0.02)
    return peak


def importing(path):
    return [*SHORITSU, "record", "import", path, "--yes"]


def cpu_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(baseline, folder):
    """Runs alternate, since a machine's speed drifts."""
    checkouts = baseline.resolve(strict=True), Path.cwd()
    command = importing(write_csv(folder / "games.csv", rows(SIZES[-1])))
    for checkout in checkouts:  # to cache its bytecode
        measure_once(command, 0, checkout)
    pairs = [[measure_once(command, 0, one)[0] for one in checkouts] for _ in range(PAIRS)]
    theirs, ours = map(statistics.median, zip(*pairs, strict=True))
    low, *_, high = ratios = sorted(after / before for before, after in pairs)
    print(f"CPU seconds for {SIZES[-1]:,} games: {ours:.2f}, against {theirs:.2f}")
    print(f"Ratio: {statistics.median(ratios):.2f} ({low:.2f} to {high:.2f} in {PAIRS} pairs)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--plain", type=Path, metavar="FILE", help="run only the yardstick")
    options = parser.parse_args()
    if options.plain:
        return plain_import(options.plain)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # As in an installed copy, with nothing written to either checkout.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        return compare(options.against, folder) if options.against else time_every_kind(folder)


def time_every_kind(folder):
    print("file                 seconds    MB   plain seconds")
    for suffix, write in (("csv", write_csv), ("xlsx", write_xlsx)):
        for size in (1, *SIZES):
            path = write(folder / f"{size}.{suffix}", rows(size))
            seconds, megabytes = measure(importing(path))
            plain_seconds, _ = measure([*PLAIN, path])
            print(f"{path.name:20}{seconds:8.1f}{megabytes:6.0f}{plain_seconds:16.1f}")
    just_fitting = {
        "distinct cells.csv": results_beside(57_000, 20, lambda row, at: f"{at:02}{row:x}"),
        "short cells.csv": results_beside(66_000, 49, lambda row, at: row * at % 7),
        "blank cells.csv": results_beside(77_000, 98, lambda _, at: "x" * (at == 97)),
    }
    for name, table in just_fitting.items():
        seconds, megabytes = measure(importing(write_csv(folder / name, table)))
        print(f"{name:20}{seconds:8.1f}{megabytes:6.0f}")
    refused = [
        write_csv(folder / "too many rows.csv", [["result"], *["W"] * 3_000_000]),
        write_csv(folder / "too many games.csv", [row[::3] for row in rows(199_999)]),
        write_csv(folder / "too wide.csv", [range(5_000)] * 400),
        write_xlsx(folder / "too many rows.xlsx", [["win"]] * 210_000),
        write_swollen_xlsx(folder / "swollen.xlsx"),
        write_wordy_xlsx(folder / "wordy.xlsx"),
    ]
    for path in refused:
        seconds, megabytes = measure(importing(path), expected_status=2)
        print(f"{path.name:20}{seconds:8.1f}{megabytes:6.0f}         refused")


if __name__ == "__main__":
    main()
