"""Recognises chess, shogi and Go files by their content, and reads them as one player's games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from core.games.model import Game
from core.importers.csa import is_csa, read_csa
from core.importers.decoding import JAPANESE, decode
from core.importers.errors import EmptyFileError, UnreadableFileError, no_game_files, too_many_rows
from core.importers.kif import is_kif, read_kif
from core.importers.ordering import oldest_first, runs_backwards
from core.importers.pgn import is_pgn, read_pgn
from core.importers.players import between_two, games_of
from core.importers.reading import Format, Reading, Remark, SkipReason, Skips
from core.importers.sgf import is_sgf, read_sgf
from core.limits import MAX_ROWS

_SIGNS = {Format.SGF: is_sgf, Format.PGN: is_pgn, Format.CSA: is_csa, Format.KIF: is_kif}
_READERS = {Format.SGF: read_sgf, Format.PGN: read_pgn}
_SHOGI_READERS = {Format.CSA: read_csa, Format.KIF: read_kif}  # which may need the file's name
_CHARACTERS_SNIFFED = 2**16
_FIRST_PLAYER_HEADERS = [
    b'[White "',
    b"\nN+",
    b"PB[",
    *("\n先手：".encode(encoding) for encoding in ("utf-8", "cp932", "euc_jp")),
]


def game_format(data: bytes) -> Format | None:
    """The format of a game file. Anything else may be a table."""
    return _recognise(data)[0]


def read_game_files(
    files: list[bytes], player: str | None, *, league: bool = False, names: Sequence[str] = ()
) -> Reading:
    """One player's games or a league's, oldest first. Places count on from one file to the next."""
    if not files:
        raise EmptyFileError
    # Counting is far quicker than reading, so most files with too many games stop here.
    if sum(data.count(header) for data in files for header in _FIRST_PLAYER_HEADERS) > MAX_ROWS:
        raise too_many_rows()

    skips, places = Skips(), _places()
    formats: Counter[Format] = Counter()
    listed: list[Game] = []
    for data, file_name in zip_longest(files, names):
        kind, text = _recognise(data)
        read_before = len(listed)
        if kind:
            formats[kind] += 1
            shogi = _SHOGI_READERS.get(kind)
            listed += (
                shogi(text, places, file_name or "") if shogi else _READERS[kind](text, places)
            )
        if len(listed) == read_before:
            skips.add(SkipReason.NOT_A_GAME, next(places))
    if not formats:
        raise no_game_files()

    unique = _without_repeats(listed, skips)
    name, games = (None, between_two(unique, skips)) if league else games_of(unique, player, skips)
    remarks = {Remark.PLAYER_DETECTED} if name and not player else set()
    dates = [game.played for game in games]
    if backwards := runs_backwards(dates):
        remarks.add(Remark.NEWEST_FIRST)
    games = [games[position] for position in oldest_first(dates, backwards)]
    return Reading(formats.most_common(1)[0][0], games, skips, name, frozenset(remarks))


def _recognise(data: bytes) -> tuple[Format | None, str]:
    """The format, and the text as the readers take it."""
    try:
        text = _with_plain_lines(decode(data))
        start = text[:_CHARACTERS_SNIFFED]
        kind = next((kind for kind, shows in _SIGNS.items() if shows(start)), None)
        if kind is Format.CSA and not data.isascii():
            # Two names amid ASCII are too little to show that the file is Japanese.
            text = _with_plain_lines(decode(data, JAPANESE))
    except UnreadableFileError:
        return None, ""
    return kind, text


def _with_plain_lines(text: str) -> str:
    """Files joined end to end keep their byte order marks, and may differ in line endings."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "\n")


def _places() -> Iterator[int]:
    yield from range(1, MAX_ROWS + 1)
    raise too_many_rows()


def _without_repeats(listed: list[Game], skips: Skips) -> Iterator[Game]:
    seen = set()
    for game in listed:
        # A copy saved during play must not displace the finished game.
        if game.identity and game.result:
            if game.identity in seen:
                skips.add(SkipReason.REPEATED, game.place)
                continue
            seen.add(game.identity)
        yield game
