import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import errors
from core.models import History, Tally
from core.parsing.notation import is_a_season, parse_results, tosses_in
from core.records.references import new_record_name
from tests.support.refusals import refused

counts = st.integers(0, 10_000_000)
FULL_WIDTH = str.maketrans("0123456789-WLD ", "０１２３４５６７８９－ＷＬＤ　")


@pytest.mark.parametrize(
    ("typed", "tally"),
    [
        *[
            (typed, Tally(28, 0))
            for typed in [
                "28-0",
                "28–0",
                "28ー0",
                "２８－０",
                " 28 - 0 ",
                "28:0",
                "28 0",
                "28対0",
                "28 to 0",
                "28勝0敗",
                "28勝0負",
                "28勝無敗",
                "28勝",
                "28戦28勝",
            ]
        ],
        *[
            (typed, Tally(28, 3))
            for typed in [
                "28W 3L",
                "28w3l",
                "28W-3L",
                "3L 28W",
                "W28 L3",
                "W:28, L:3",
                "28 wins, 3 losses",
                "31戦28勝",
                "28勝・3敗",
                "28W/3L",
                "勝ち28 負け3",
            ]
        ],
        *[
            (typed, Tally(28, 3, 2))
            for typed in [
                "28-3-2",
                "28勝3敗2分",
                "28勝3敗2引き分け",
                "28勝2分3敗",
                "28W 3L 2T",
                "+28 -3 =2",
                "+28=2-3",
                "28 wins, 3 losses and 2 draws",
                "33試合28勝3敗2分",
            ]
        ],
        ("1,200-1,000", Tally(1200, 1000)),
        ("0-0", Tally()),
        ("0勝0敗", Tally()),
    ],
)
def test_tallies(typed, tally):
    assert parse_results(typed) == History(carried=tally)


@pytest.mark.parametrize(
    ("typed", "sequence"),
    [
        *[(typed, "W") for typed in ["win", "WIN", "Won", "w", "勝ち", "勝", "○", "〇", "◯", "⭕️"]],
        *[(typed, "L") for typed in ["loss", "lose", "lost", "負け", "敗", "●", "×", "❌"]],
        *[(typed, "D") for typed in ["draw", "tie", "引き分け", "分", "△"]],
        *[
            (typed, "WWLD")
            for typed in [
                "WWLD",
                "wwld",
                "ＷＷＬＤ",
                "W W L D",
                "W-W-L-D",
                "W,W,L,D,",
                "W\r\nW\r\n\r\nL\tD",
                "○○●△",
                "〇◯×△",
                "win, win, loss, draw",
                "勝勝負分",
                "勝ち、勝ち、負け、引き分け",
            ]
        ],
        ("ooxo", "WWLW"),
        ("3連勝", "WWW"),
        ("2連敗中", "LL"),
    ],
)
def test_sequences(typed, sequence):
    assert parse_results(typed) == History(sequence=sequence)


@pytest.mark.parametrize(
    ("typed", "cause", "facts"),
    [
        ("28/30", "could mean wins and losses", {"first": 28, "second": 30}),
        ("3W 1L 2W", "the same result a second time", {"fragment": "2w"}),
        ("30戦28勝1敗", "but the total given is", {"stated": 30, "counted": 29}),
        ("3戦5勝", "but the total given is", {"stated": 3, "counted": 5}),
        ("10000001-0", "can each go up to", {}),
        ("9" * 5000 + "-0", "can each go up to", {}),
        ("○○●?○", errors.UnreadableResultsError, {"fragment": "?○"}),
        *(
            (typed, errors.UnreadableResultsError, {"fragment": typed})
            for typed in ("28", "-3", "28.5-3", "1-2-3-4", "0連勝")
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_has_no_single_reading_is_refused(typed, cause, facts):
    with refused(cause, **facts):
        parse_results(typed)


@given(counts, counts, counts, st.sampled_from(["{}-{}-{}", "{:,}W {:,}L {:,}D", "{}勝{}敗{}分"]))
def test_any_tally_reads_back(wins, losses, draws, form):
    typed, expected = form.format(wins, losses, draws), History(Tally(wins, losses, draws))
    assert parse_results(typed) == parse_results(typed.translate(FULL_WIDTH)) == expected


@given(
    st.text("WLD", min_size=1, max_size=300),
    st.sampled_from(["WLD", "wld", "○●△", "〇×△", "勝負分", ["勝ち", "負け", "引き分け"]]),
    st.sampled_from(["", " ", ", ", "\n", "、", "-"]),
)
def test_any_sequence_reads_back(sequence, marks, separator):
    typed = separator.join(marks["WLD".index(letter)] for letter in sequence)
    assert parse_results(typed) == History(sequence=sequence)


@given(st.text("0123456789-WLD勝敗分戦連 ,/+=○é", max_size=12) | st.text())
def test_text_is_either_results_or_a_name_never_both(text):
    readings = []
    for read in (parse_results, new_record_name):
        with contextlib.suppress(errors.ShoritsuError):
            readings.append(read(text))
    assert len(readings) <= 1 or is_a_season(text)


@pytest.mark.parametrize(
    "name", ["wind", "owl", "wood", "2026", "2024-25", "season 2", "勝率", "将棋ウォーズ10分"]
)
def test_ordinary_words_are_names(name):
    assert new_record_name(f"  {name}\u202e ") == name


@pytest.mark.parametrize("name", ["28-0", "2024-26", "WWL", "win", "勝ち", "28/30", "<@1234>"])
def test_a_name_cannot_read_as_anything_else(name):
    with refused("a result or as someone's name"):
        new_record_name(name)


@pytest.mark.parametrize(
    "typed",
    ["120 of 2400", "120 OUT OF 2,400", "2400中120", "２４００件中１２０件", "2400戦中120勝"],
)
def test_a_count_out_of_a_total(typed):
    assert parse_results(typed) == History(Tally(120, 2280))


def test_losses_out_of_a_total_are_not_taken_for_wins():
    with pytest.raises(errors.UnreadableResultsError):
        parse_results("30戦中3敗")


@given(st.text("HT", min_size=1))
def test_heads_are_wins(tosses):
    expected = History(sequence=tosses.replace("H", "W").replace("T", "L"))
    japanese = tosses.replace("H", "表").replace("T", "裏")
    assert (
        tosses_in(tosses) == tosses_in(" ".join(tosses.lower())) == tosses_in(japanese) == expected
    )


@pytest.mark.parametrize("typed", ["7H 3T", "7 heads, 3 tails", "表7回 裏3回", "７ｈ３ｔ"])
def test_totals_of_tosses(typed):
    assert tosses_in(typed) == History(Tally(7, 3))


@pytest.mark.parametrize("typed", ["", "7-3", "hat", "HWT", "相性表", "7h 3h"])
def test_what_is_not_tosses(typed):
    assert tosses_in(typed) is None
