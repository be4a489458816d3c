from collections import Counter

import pytest

from core.parsing.names import Roster, find_name, name_key, nearest, person_key, side_key


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        (name_key, ["ユベル", "ゆべる", "ﾕﾍﾞﾙ", " ユ ベル"]),
        (name_key, ["Blue Eyes", "blueeyes", "ＢＬＵＥ　ＥＹＥＳ"]),
        (name_key, ["1", "1.0", "１"]),
        (person_key, ["藤井聡太 七段", "藤井 聡太", "藤井聡太 竜王", "藤井聡太竜王・名人"]),
        (person_key, ["O’Neil Jr.", "o'neil jr", "O'Neil Jr (1500)"]),
        (person_key, ["<@12>", "<@!12>"]),
        (side_key, ["先", "先手", "先攻", "先行", "sente", "First"]),
        (side_key, ["後", "後手", "後攻", "gote", "second"]),
        (side_key, ["w", "White", "白"]),
    ],
)
def test_one_key(key, spellings):
    assert len(set(map(key, spellings))) == 1


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        (
            name_key,
            ["第34期竜王", "第34期名人", "1.1", "1.10", "w", "white", "バン", "パン", "ハン"],
        ),
        (person_key, ["Alex (1)", "Alex (2)", "a_b", "ab", "竜王", "名人"]),
        (side_key, ["first", "second", "white", "black", "下手", "上手"]),
    ],
)
def test_different_keys(key, spellings):
    assert len(set(map(key, spellings))) == len(spellings)


def test_the_closest_spelling_is_found_among_names_with_one_key():
    names = ["ユベル", "ゆべる", "Deck 1", "deck1"]
    assert [find_name(typed, names) for typed in ["ゆべる", "ﾕﾍﾞﾙ", "DECK1", "deck 1", "x"]] == [
        *("ゆべる", "ユベル", "deck1", "Deck 1", None)
    ]


def test_nearest():
    assert nearest("embr", ["Tide", "Ember", "Embrace"]) == ["Embrace", "Ember"]


def test_namesakes_who_meet_are_two_people():
    roster = Roster(
        Counter({("佐藤 七段", "佐藤 九段"): 1, ("羽生 九段", "佐藤 七段"): 1, ("羽生", "森"): 2})
    )
    assert {roster.names[person]: games for person, games in roster.games.items()} == {
        "佐藤 七段": 2,
        "佐藤 九段": 1,
        "羽生": 3,
        "森": 2,
    }
