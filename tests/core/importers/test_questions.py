"""Whatever is picked, a file is read or asked about again, and the asking comes to an end."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import ShoritsuError
from core.importers.errors import EmptyFileError, NoLayoutError
from core.importers.files import find_games
from core.importers.options import parse_options
from core.importers.questions import ASK, Answers, Question
from core.models import Result
from core.parsing.text import fold, tidy

HEADERS = [
    "Date",
    "Result",
    "Win",
    "Winner",
    "Loser",
    "Home",
    "Away",
    "Score",
    "Opponent",
    "Player",
    "年度",
    "is_first",
    "x",
    "y",
]
KINDS = [
    ["W", "L", "N", "0", ""],
    ["Marek", "Marec", "Bo", "Al/Cy"],
    ["1", "2", "3", "DQ"],
    ["2-1", "0-1", "vs", "19:00"],
    ["03/04/24", "13/04/24", "4月5日", "2023"],
    ["TRUE", "FALSE"],
]
COLUMN = st.sampled_from(KINDS).flatmap(
    lambda kind: st.lists(st.sampled_from(kind), min_size=4, max_size=4)
)
TABLES = st.dictionaries(st.sampled_from(HEADERS), COLUMN, min_size=1, max_size=5)


@pytest.mark.slow
@given(TABLES, st.sampled_from(["", "Marek"]), st.randoms(use_true_random=False))
@settings(deadline=None, max_examples=1200)
def test_no_answer_is_a_dead_end_or_is_asked_for_again(table, player, random):
    rows = [table, *zip(*table.values(), strict=True)]
    data, answers, seen = "\n".join(map(",".join, rows)).encode(), Answers("", player), None
    with suppress(EmptyFileError):
        for _ in range(8):
            try:
                question = random.choice(find_games(data, answers, None).reading.questions)
            except Question as raised:
                question = raised
                assert question.choices
                assert (answers, question.args) != seen
            except ShoritsuError as refusal:  # only these are final
                if isinstance(refusal, NoLayoutError) or "into dates" in str(refusal):
                    return
                raise
            seen = answers, question.args
            if question.choices:
                choice = random.choice(question.choices)
                seen = None if ASK in choice.settings.values() else seen
                answers = answers.plus(choice.settings)


@given(
    st.lists(
        st.text(" ,;、|=:%41\"'「ａwin", min_size=1).map(tidy).filter(bool),
        min_size=1,
        max_size=3,
        unique_by=fold,
    )
)
def test_any_value_survives_being_spelt_as_an_option(values):
    answers = Answers()
    for value in values:
        answers = answers.plus({"win": value}).plus({"draw": value})
    assert parse_options(answers.columns).words == dict.fromkeys(map(fold, values), Result.DRAW)
