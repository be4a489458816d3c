"""Makes CSV files out of columns."""

import csv
import io
from pathlib import Path


def csv_bytes(columns):
    text = io.StringIO()
    csv.writer(text).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return text.getvalue().encode()


def write_csv(name, columns):
    Path(name).write_bytes(csv_bytes(columns))
    return name
