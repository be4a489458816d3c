"""Recognises chess, shogi and Go files by their content, and reads them as one player's games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from core.games.model import Game
from core.importers.csa import is_csa, read_csa
from core.importers.decoding import JAPANESE, JAPANESE_OR_WESTERN, decode
from core.importers.errors import EmptyFileError, UnreadableFileError, no_game_files, too_many_rows
from core.importers.forfeits import with_its_award
from core.importers.kif import is_kif, read_kif
from core.importers.options import parse_options
from core.importers.ordering import oldest_first, runs_backwards
from core.importers.pgn import is_pgn, read_pgn
from core.importers.players import about_names, between_two, games_of, renamed
from core.importers.questions import Answers
from core.importers.reading import Format, Reading, Remark, SkipReason, Skips
from core.importers.sgf import is_sgf, read_sgf, stated_encoding
from core.limits import MAX_ROWS

GAME_FILES = ("game files",)  # their layout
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
    try:
        start = _with_plain_lines(decode(data)[:_CHARACTERS_SNIFFED])
    except UnreadableFileError:
        return None
    return next((kind for kind, shows in _SIGNS.items() if shows(start)), None)


def read_game_files(
    files: list[bytes],
    player: str | None,
    *,
    league: bool = False,
    forfeits: bool = False,
    names: Sequence[str] = (),
    columns: str = "",
) -> Reading:
    """One player's games or a league's, oldest first. Places count on from one file to the next."""
    if not files:
        raise EmptyFileError
    # Counting is far quicker than reading, so most files with too many games stop here.
    if sum(data.count(header) for data in files for header in _FIRST_PLAYER_HEADERS) > MAX_ROWS:
        raise too_many_rows()

    aliases, encoding = parse_options(columns).aliases, Answers(columns).encoding
    skips, places = Skips(), _places()
    formats: Counter[Format] = Counter()
    listed: list[Game] = []
    for data, file_name in zip_longest(files, names):
        read_before = len(listed)
        if kind := game_format(data):
            formats[kind] += 1
            text, shogi = _text(data, kind, encoding), _SHOGI_READERS.get(kind)
            listed += (
                shogi(text, places, file_name or "") if shogi else _READERS[kind](text, places)
            )
        if len(listed) == read_before:
            skips.add(SkipReason.NOT_A_GAME, next(places))
    if not formats:
        raise no_game_files()

    if forfeits:
        listed = [*map(with_its_award, listed)]
    unique, player = (
        renamed([*_without_repeats(listed, skips)], aliases),
        player and aliases(player),
    )
    name, games = (None, between_two(unique, skips)) if league else games_of(unique, player, skips)
    remarks = {Remark.PLAYER_DETECTED} if name and not player else set()
    dates = [game.played for game in games]
    if backwards := runs_backwards(dates):
        remarks.add(Remark.NEWEST_FIRST)
    games = [games[position] for position in oldest_first(dates, backwards)]
    [(kind, _)], asked = formats.most_common(1), about_names(unique, aliases, name)
    return Reading(kind, games, skips, name, frozenset(remarks), asked, GAME_FILES)


def _text(data: bytes, kind: Format, encoding: str | None) -> str:
    # Two names amid ASCII are too little to show that a shogi file is Japanese.
    known = JAPANESE if kind in _SHOGI_READERS else JAPANESE_OR_WESTERN
    own = stated_encoding(data) if kind is Format.SGF else None
    return _with_plain_lines(decode(data, known, encoding or own))


def _with_plain_lines(text: str) -> str:
    """The text with one kind of line ending, and none of the marks that joined files keep."""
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
