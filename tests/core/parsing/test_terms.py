import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.parsing.terms import Term, parse_terms
from core.parsing.text import tidy

EMBER, FIRST = ("deck", "=", ("Ember",)), ("side", "=", ("first",))
WORDS = st.text('ab1 ,、|=<>!:"「」“”@', min_size=1, max_size=8).map(tidy).filter(bool)


def read(typed):
    return [term[:3] for term in parse_terms(typed)]


@pytest.mark.parametrize(
    "typed",
    [
        "deck=Ember, side=first",
        "deck = Ember ; side = first,",
        "deck＝Ember、side＝first",
        "deck：Ember，　side:first",
        "deck=Ember side=first",
        'deck="Ember" side=「first」',
    ],
)
def test_punctuation_makes_no_difference(typed):
    assert read(typed) == [EMBER, FIRST]


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("opponent=Ann | Ben｜Cai", ("opponent", "=", ("Ann", "Ben", "Cai"))),
        ("deck！＝Ember", ("deck", "!=", ("Ember",))),
        ("deck≠Ember", ("deck", "!=", ("Ember",))),
        ("opponent rating>=1,500", ("opponent rating", ">=", ("1,500",))),
        ("相手レート≧１５００", ("相手レート", ">=", ("１５００",))),
        ("turns < 5", ("turns", "<", ("5",))),
        ("Blue Eyes", ("", "=", ("Blue Eyes",))),
        ("deck=", ("deck", "=", ("",))),
        ("start=21:30", ("start", "=", ("21:30",))),
        ('opponent="Carlsen, Magnus"', ("opponent", "=", ("Carlsen, Magnus",))),
        ("opponent=<@123>", ("opponent", "=", ("<@123>",))),
        ("<@123>", ("", "=", ("<@123>",))),
    ],
)
def test_one_term(typed, term):
    assert read(typed) == [term]


OPERATORS = st.sampled_from(["=", "!=", "<", "<=", ">", ">="])


@given(st.lists(st.builds(Term, WORDS, OPERATORS, st.lists(WORDS, min_size=1).map(tuple))))
def test_what_is_written_reads_back(terms):
    assert read(", ".join(map(str, terms))) == [term[:3] for term in terms]


@given(st.lists(WORDS).map("".join))
def test_any_text_can_be_read_and_no_letter_is_lost(typed):
    kept = "".join(term.name + "".join(term.values) for term in parse_terms(typed))
    assert [kept.count(letter) for letter in "ab1"] == [typed.count(letter) for letter in "ab1"]
