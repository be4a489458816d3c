import random
from collections import Counter
from itertools import combinations

import pytest

from core.parsing.names import Namesakes, Roster, find_name, name_key, nearest, person_key, side_key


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
    met = Counter({("佐藤 七段", "佐藤 九段"): 1, ("羽生 九段", "佐藤 七段"): 1, ("羽生", "森"): 2})
    roster = Roster(met, Namesakes.of(met))
    assert {roster.names[person]: games for person, games in roster.games.items()} == {
        "佐藤 七段": 2,
        "佐藤 九段": 1,
        "羽生": 3,
        "森": 2,
    }


@pytest.mark.parametrize(
    ("meetings", "people"),
    [
        ([], ["七八九六"]),
        (["七九"], ["七", "九", "八", "六"]),  # either may have been promoted
        (["七九", "八九"], ["七八", "九", "六"]),
        (["六八", "七八", "七九"], ["六七", "八九"]),
        (["六八", "七九"], ["六", "七", "八", "九"]),
        (["七八", "八九", "七九", "六九"], ["六", "七", "八", "九"]),
        (["七八", "八九", "七九", "六九", "六八"], ["六七", "八", "九"]),
    ],
)
def test_a_promoted_namesake_is_one_if_the_games_leave_no_choice(meetings, people):
    who = Namesakes.of((f"佐藤 {one}段", f"佐藤{other}段") for one, other in meetings)
    keys = [{who(f"佐藤　{rank}段") for rank in person} for person in people]
    assert [*map(len, keys), len(set().union(*keys))] == [1] * len(people) + [len(people)]


def test_names_that_met_are_never_one_in_whatever_order():
    chance = random.Random(20)
    for _ in range(100):
        names = [f"Alex ({1500 + n})" for n in range(chance.randint(2, 10))]
        met = [two for two in combinations(names, 2) if chance.random() < 0.4]
        who = Namesakes.of(met)
        assert all(who(one) != who(other) for one, other in met)
        assert who == Namesakes.of(two[::-1] for two in chance.sample(met, len(met)))
