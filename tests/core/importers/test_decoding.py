from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.importers.decoding import JAPANESE, decode, other_encodings
from core.importers.errors import UnreadableFileError
from core.importers.questions import Question

TABLE = "日付,相手,結果\r\n2024/5/1,佐藤,勝ち\r\n"
LONG_ASCII = "date,opponent,result\r\n" + "2024-05-01,bob,win\r\n" * 50_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_a_short_japanese_table(encoding):
    assert decode(TABLE.encode(encoding)) == TABLE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("date,result\r\n5/1,○\r\n5/2,●\r\n", "cp932"),
        ("date,result\r\n5/1,○\r\n5/2,×\r\n", "utf-8"),
        ("日付,ﾃﾞｯｷ,勝敗\r\n5/1,ﾄﾞﾗｺﾞﾝ①,○\r\n5/2,髙橋,●\r\n", "cp932"),
        ("date,opponent,result\r\n5/1,José,win\r\n5/2,Müller,loss\r\n", "cp1252"),
        ("date,game,result\r\n5/1,Pokémon,win\r\n", "cp1252"),
        ("", "utf-8"),
    ],
)
def test_little_to_go_on(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "encoding"), [("佐藤", "cp932"), ("佐藤", "utf-8"), ("Réti", "cp1252"), ("é", "utf-8")]
)
def test_the_only_telling_bytes_may_be_the_last(name, encoding):
    text = f"{LONG_ASCII}2024-05-02,{name},loss\r\n"
    assert decode(text.encode(encoding))[-30:] == text[-30:]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_two_names_are_enough_if_the_file_must_be_japanese(encoding):
    text = "N+田中\nN-森\nPI\n+\n" + "+7776FU\nT1\n" * 50
    assert decode(text.encode(encoding), JAPANESE) == text


@given(st.text(st.characters(exclude_categories=["C"])))
def test_valid_utf_8_is_never_misread(cell):
    text = f"result,note\nwin,{cell}\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n" + bytes(40), b"win,\x81\n"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(UnreadableFileError):
        decode(data)


WESTERN = [
    "Núñez",
    "Ibáñez",
    "José",
    "Éric",
    "Søren",
    "Gonçalves",
    "O’Brien",
    "Väisänen",
    "élève",
    "Åsa",
    "Weiß",
    "Þór",
]
NAMES = ["田中", "森", "東", "伊藤", "齋藤", "髙橋", "さくら", "ユウキ", "ﾀﾅｶ"]


@pytest.mark.parametrize(
    ("header", "names", "encoding", "stated"),
    [
        ("opponent,result", WESTERN, "cp1252", None),
        ("相手,結果", NAMES, "cp932", None),
        ("opponent,result", NAMES, "cp932", "Shift_JIS"),  # too few kanji to tell by
    ],
)
def test_a_short_file_is_read_rightly(header, names, encoding, stated):
    for some in [*combinations(names, 1), *combinations(names, 2)]:
        text = f"{header}\r\n" + "".join(f"{name},win\r\n" for name in some)
        assert decode(text.encode(encoding), stated=stated) == text


def test_an_encoding_may_be_stated_but_never_overrules_utf_8():
    text = "name,result\n이세돌,win\n"
    assert {decode(text.encode(one), stated="EUC-KR") for one in ("euc_kr", "utf-8")} == {text}


def test_a_stated_encoding_that_does_not_fit_is_asked_about():
    with pytest.raises(Question) as asked:
        decode("name,result\nJosé,win\n".encode("cp1252"), stated="euc-jp")
    assert asked.value.about == "encoding"


@pytest.mark.parametrize(("encoding", "offered"), [("cp932", 1), ("utf-8", 0), ("utf-16", 0)])
def test_only_a_guess_can_be_changed(encoding, offered):
    assert len(other_encodings(TABLE.encode(encoding))) == offered
