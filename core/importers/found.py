"""What comes back from the worker that read a file."""

from dataclasses import dataclass
from datetime import date

from core.batches import Batch
from core.importers.reading import Reading
from core.models import Game


@dataclass(frozen=True)
class Found:
    reading: Reading  # without its games, which are in `batch`
    batch: Batch
    span: tuple[date, date] | None  # when the first and the last dated games were played
    undated: int
    last: Game | None
