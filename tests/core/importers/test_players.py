import pickle
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.games.model import Game
from core.importers.errors import EmptyFileError
from core.importers.headers import between
from core.importers.players import games_of
from core.importers.reading import SkipReason, Skips
from core.models import Result
from tests.support.refusals import refused


def listed(place, first, second, result):
    return Game(result, details={"player": first, "opponent": second}, place=place)


def wins(*meetings):
    return [listed(place, *names, Result.WIN) for place, names in enumerate(meetings, 1)]


def offered(question):
    return [choice.settings["who"] for choice in question.choices]


def view(pairings, player=None):
    name, games = games_of(pairings, player, Skips())
    return name, "".join(game.result for game in games)


def test_the_second_player_sees_everything_from_the_other_side():
    day = date(2024, 5, 1)
    details = between(("ann", "bob"), ("home", "away"), (1500, 1600)) | {"tag": "cup"}
    seen = {"opponent": "ann", "side": "away", "rating": "1600", "opponent_rating": "1500"}
    assert games_of([Game(Result.WIN, day, details, "id")], "bob", Skips()) == (
        "bob",
        [Game(Result.LOSS, day, seen | {"tag": "cup"}, "id")],
    )


def test_every_game_left_out_is_counted():
    pairings = [*wins(("ann", "bob"), ("bob", "cy"), ("ann", "Ann")), listed(4, "cy", "ann", None)]
    skips = Skips()
    assert len(games_of(pairings, "ann", skips)[1]) == 1
    assert {reason: skipped.places for reason, skipped in skips.items()} == {
        SkipReason.OTHER_PLAYERS: [2],
        SkipReason.AGAINST_SELF: [3],
        SkipReason.NO_RESULT: [4],
    }


def test_a_name_in_nine_games_of_ten_is_the_player():
    own = [("ann", f"rival {letter}") for letter in "abcdefghi"]
    assert view(wins(*own, ("bob", "cy"))) == ("ann", "W" * 9)
    with refused("games to take from that file") as refusal:
        view(wins(*own[1:], ("bob", "cy"), ("bob", "di")))
    assert offered(refusal.value)[:2] == ["ann", "bob"]


def test_a_single_game_has_two_candidates():
    with refused("games to take from that file") as refusal:
        view(wins(("ann", "bob")))
    assert offered(pickle.loads(pickle.dumps(refusal.value))) == ["ann", "bob"]


def test_no_pairings_is_an_empty_file():
    with pytest.raises(EmptyFileError):
        view([])


@pytest.mark.parametrize(
    ("spelling", "other"),
    [
        ("羽生 善治竜王", "羽生善治"),
        ("羽生善治 十九世名人", "羽生　善治 九段"),
        ("藤井聡太 七段", "藤井聡太竜王・名人"),
        ("佐藤天彦名人", "佐藤天彦(九段)"),
        ("里見香奈女流四冠", "里見香奈 清麗"),
        ("加藤一二三九段", "加藤一二三"),
        ("小山怜央アマ", "小山怜央四段"),
        ("alice(1500)", "ＡＬＩＣＥ (1523)"),
        ("taro77 1級", "taro77 初段"),
        ("taro1 2級", "taro1"),
    ],
)
def test_spellings_of_one_name_are_one_player(spelling, other):
    pairings = wins((spelling, "x"), (spelling, "y"), ("z", other))
    assert view(pairings) == view(pairings, other) == (spelling, "WWL")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("KC", "OKC"),
        ("名人", "竜王"),
        ("初段", "二段"),
        ("女流名人", "女流王位"),
        ("Miami (FL)", "Miami (OH)"),
        ("player1", "player2"),
        ("グアマ", "グ"),
    ],
)
def test_different_names_stay_apart(one, other):
    assert view(wins((one, "x"), ("y", other)), one) == (one, "W")


def test_namesakes_who_meet_are_two_people():
    pairings = wins(("Alex (1)", "Alex (2)"), ("Alex (2)", "bob"))
    assert view(pairings, "alex (2)") == ("Alex (2)", "LW")


@pytest.mark.parametrize(
    ("typed", "name"), [("藤井", "藤井聡太 七段"), ("Magnus Carlsen", "Carlsen, Magnus")]
)
def test_a_unique_part_of_a_name_finds_it(typed, name):
    assert view(wins((name, "x")), typed) == (name, "W")


@pytest.mark.parametrize(
    ("typed", "likeliest"), [("藤井", ["藤井聡太", "藤井猛"]), ("alcie", ["alice", "bob"])]
)
def test_an_unknown_name_is_refused_with_the_likeliest(typed, likeliest):
    with refused("Nobody in that file is called") as refusal:
        view(wins(("藤井聡太", "bob"), ("藤井猛", "bob"), ("alice", "bob")), typed)
    assert offered(refusal.value)[:2] == likeliest


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2, st.sampled_from([*Result, None]))))
def test_each_pairing_is_a_game_or_a_skip(rows):
    pairings = [listed(place, *row) for place, row in enumerate([("a", "b", None), *rows], 1)]
    skips = Skips()
    _, games = games_of(pairings, "a", skips)
    assert len(games) + sum(skipped.count for skipped in skips.values()) == len(pairings)
