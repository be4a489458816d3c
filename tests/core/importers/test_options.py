import pytest

from core.importers.errors import UnreadableColumnsError
from core.importers.options import find_column, read_settings
from core.importers.standings import parse_choices
from core.importers.tables import read_tables
from tests.support.refusals import refused

SPELLINGS = {"result": "result 結果", "opponent_score": "opponent_score"}


@pytest.mark.parametrize(
    "header", ["Won", "Won, lost", "W|L", "Result (1=win)", "勝敗(0:勝ち 1:負け)", "Result:"]
)
@pytest.mark.parametrize(
    "form",
    [
        "result={}, opponent_score=Against",
        "Result : {} opponent score:Against;",
        "結果＝「{}」、opponent-score＝'Against'",
    ],
)
def test_a_header_needs_no_quotation_marks(form, header):
    settings = [one[:2] for one in read_settings(form.format(header), SPELLINGS)]
    assert settings == [("result", header), ("opponent_score", "Against")]


def test_an_unknown_name_is_quoted():
    with refused(UnreadableColumnsError, fragment="colour=B"):
        list(read_settings("result=A, colour=B", SPELLINGS))


@pytest.mark.parametrize("typed", ["player=A opponent=B", "wins=A, result=B", "wins"])
def test_settings_for_results_are_not_taken_for_standings(typed):
    assert parse_choices(typed) is None


@pytest.mark.parametrize(
    ("typed", "letter"),
    [
        ("own_RATING", "A"),
        ("b", "C"),
        ("D", "D"),
        ("#2", "B"),
        ("wl", "B"),
        ("5", None),
        ("?", None),
    ],
)
def test_a_header_comes_before_a_letter_or_a_number(typed, letter):
    [table] = read_tables(b"Own rating,W/L,B,%\n1500,W,3,50\n1510,L,4,40")
    column = find_column(typed, table)
    assert (column and column.letter) == letter
