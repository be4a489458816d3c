from datetime import UTC, date, datetime
from itertools import count

import pytest

from core.importers.pgn import read_pgn
from core.models import Result

MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O"


def game(movetext=f"{MOVES} 1-0", **tags):
    tags = {"Event": "Club night", "White": "ann", "Black": "bob", "Result": "1-0"} | tags
    lines = [f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None]
    return f"{''.join(lines)}\n{movetext}\n\n"


def read(text):
    return list(read_pgn(text, count(1)))


def only(text):
    [pairing] = read(text)
    return pairing


@pytest.mark.parametrize(
    ("tag", "movetext", "result"),
    [
        ("1-0", "1-0", Result.WIN),
        ("0-1", "1. e4", Result.LOSS),
        ("1/2-1/2", "", Result.DRAW),
        ("½-½", "", Result.DRAW),
        ("*", "1. e4 *", None),
        ("0-0", "0-0", None),
        ("*", "1. e4 0-1", Result.LOSS),
        (None, "1. e4 {better than 1-0} (1. d4 1/2-1/2) ; 1-0\n0-1", Result.LOSS),
    ],
)
def test_results(tag, movetext, result):
    assert only(game(movetext, Result=tag)).result == result


@pytest.mark.parametrize(
    ("tags", "played"),
    [
        (
            {"Date": "2024.05.02", "UTCDate": "2024.05.01", "UTCTime": "23:10:05"},
            datetime(2024, 5, 1, 23, 10, 5, tzinfo=UTC),
        ),
        (
            {"Date": "2024.05.01", "StartTime": "08:00:00", "Timezone": "UTC"},
            datetime(2024, 5, 1, 8, tzinfo=UTC),
        ),
        (
            {"Date": "2024.04.20", "EndDate": "2024.05.01", "EndTime": "7:30:00 PDT"},
            datetime(2024, 5, 1, 14, 30, tzinfo=UTC),
        ),
        (
            {"Date": "2024.05.01", "EndTime": "15:22:01 GMT+0000"},
            datetime(2024, 5, 1, 15, 22, 1, tzinfo=UTC),
        ),
        ({"Date": "1851.06.21", "Time": "??:??:??"}, date(1851, 6, 21)),
        ({"Date": "????.??.??", "UTCDate": "2024.05.01"}, date(2024, 5, 1)),
        ({"Date": "1972.07.??"}, None),
        ({"Date": "2024.02.30"}, None),
    ],
)
def test_dates(tags, played):
    assert only(game(**tags)).played == played


@pytest.mark.parametrize(
    ("site", "control", "tag"),
    [
        ("https://lichess.org/abcd1234", "120+1", "Bullet"),
        ("https://lichess.org/abcd1234", "300+5", "Rapid"),
        ("Chess.com", "300+5", "Blitz"),
        ("Chess.com", "1/86400", "Daily"),
        ("Oslo NOR", "5400+30", "Club night"),
    ],
)
def test_the_tag_is_the_sites_time_class_or_the_event(site, control, tag):
    assert only(game(Site=site, TimeControl=control))["tag"] == tag


def test_ratings_and_extras():
    pairing = only(game(WhiteElo="1500?", BlackElo="?", ECO="?", Termination="ann won on time"))
    assert (pairing["rating"], pairing["opponent_rating"]) == ("1500", "")
    assert [pairing[name] for name in ("Event", "Termination", "ECO")] == [
        "Club night",
        "on time",
        "",
    ]


@pytest.mark.parametrize("written", [r"Ann \"Rook\" Lee", 'Ann "Rook" Lee'])
def test_quotes_in_a_name(written):
    assert only(game(White=written))["player"] == 'Ann "Rook" Lee'


@pytest.mark.parametrize(
    "text",
    [
        game('1. e4 {as in\n[Event "Paris"]\n[White "Morphy"]\n} e5 1-0') * 2,
        game("1. e4 {never closed 1-0") + game("1. d4 {closed} 1-0"),
        (game() * 2).replace("\n\n", "\n"),
        (game() * 2).replace("\n", " "),
        game("") * 2,
        f"My games, 2024\n\n{game()}; a remark\n% another\n{game()}Sent from my phone",
    ],
)
def test_games_are_told_apart_in_any_layout(text):
    assert [(one.place, one["player"], one.result) for one in read(text)] == [
        (1, "ann", Result.WIN),
        (2, "ann", Result.WIN),
    ]


@pytest.mark.parametrize(
    "movetext",
    [
        "1.e4 e5 2.Nf3\nNc6 3.Bb5 a6 4.0-0 1-0",
        "1. e4 { [%clk 0:03:00] } 1... e5 { [%eval 0.2] } 2. Nf3! $1 Nc6 3. Bb5?! a6 4. O-O 1-0",
        "1. e4 e5 2. Nf3 (2. f4 exf4 (2... d5)) 2... Nc6 3. Bb5 a6 4. O-O",
    ],
)
def test_identity_survives_annotation(movetext):
    assert only(game(movetext, Annotator="cy")).identity == only(game()).identity


@pytest.mark.parametrize("change", [{"movetext": "1. d4 1-0"}, {"Round": "2"}, {"Time": "9:00"}])
def test_identity_tells_games_apart(change):
    assert only(game(**change)).identity != only(game()).identity


@pytest.mark.parametrize(
    ("tags", "identity"),
    [
        ({"Site": "https://lichess.org/Ab3dEf9h"}, "lichess:Ab3dEf9h"),
        ({"Site": "https://lichess.org/Ab3dEf9h/black"}, "lichess:Ab3dEf9h"),
        ({"Link": "https://www.chess.com/game/live/123"}, "chess:123"),
        ({"Link": "https://www.chess.com/analysis/game/live/123?tab=review"}, "chess:123"),
        ({"Link": "https://www.chess.com/game/daily/123"}, "chess:daily:123"),
        ({"Site": "https://lichess.org/analysis"}, None),
        ({"Site": "https://lichess.org/study/Ab3dEf9h"}, None),
        ({"Site": "https://example.org/club"}, None),
    ],
)
def test_only_a_games_own_address_identifies_it(tags, identity):
    assert only(game("1-0", **tags)).identity == identity


@pytest.mark.parametrize(
    ("tags", "moves", "reason"),
    [
        ('[Black "BYE"]\n[Result "1-0"]', "1-0", "bye"),
        ('[Black "Bo"]\n[Result "1-0"]\n[Termination "unplayed"]', "1-0", "forfeit"),
        ('[Black "Bo"]\n[Result "+/-"]', "", "forfeit"),
        ('[Black "Bo"]\n[Result "0-0"]', "0-0", "forfeit"),
        ('[Black "Bo"]\n[Result "1-0"]\n[Termination "Time forfeit"]', "1-0", ""),
        ('[Black "Bo"]\n[Result "1-0"]\n[Termination "forfeit"]', "1. e4 e5 1-0", ""),
        ('[Black "Bo"]\n[Note "two\nlines"]\n[Result "1-0"]', "1-0", ""),
        ('[Black "Bo"]\n[Note "never closed\n[Result "1-0"]', "1-0", ""),
    ],
)
def test_only_what_was_played_has_a_result(tags, moves, reason):
    [game] = read(f'[White "Al"]\n{tags}\n\n{moves}\n')
    assert (game.result, game["why unplayed"]) == (None if reason else Result.WIN, reason)
