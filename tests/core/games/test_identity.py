import struct
from datetime import date
from hashlib import blake2b
from zlib import crc32

from core.games.identity import fingerprint, row_mark, traced
from core.games.model import Game
from core.models import Result


def test_fingerprints_never_change():
    """They are stored, so another recipe would let every old game be imported twice."""
    assert (
        fingerprint(
            Game(Result.WIN, date(2025, 3, 4), {"opponent": "Aki", "side": "first", "tag": "blitz"})
        )
        == "g1f3a274caf6fe8e6"
    )
    assert fingerprint(Game(Result.LOSS)) == "u933ad11a9b5007c1"


def test_facts_and_row_marks_never_change():
    """Each fact is the CRC-32 of a name, then of its value, in the order of the first."""
    details = {"Deck": "ユベル", "side": "先攻", "turns": "7.0", "at": "2025/3/4 9:05:30"}
    [trace] = traced([Game(Result.WIN, date(2025, 3, 4), details)]).traces
    stored = {"deck": "ゆべる", "side": "first", "turns": "7", "at": "[3, 4, 2025, 9, 5]"}
    stored |= {"result": "w", "date": "2025-03-04"}
    checksums = sorted(
        (crc32(name.encode()), crc32(text.encode())) for name, text in stored.items()
    )
    assert trace.facts == b"".join(struct.pack(">II", *pair) for pair in checksums)
    assert row_mark(["W", "", "Aki"]) == int(blake2b(b"W\tAki", digest_size=7).hexdigest(), 16)
