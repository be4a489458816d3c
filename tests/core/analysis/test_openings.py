import pytest

from core.analysis.openings import family_of


@pytest.mark.parametrize(
    ("opening", "family"),
    [
        ("Sicilian Defense: Najdorf Variation, English Attack", "Sicilian Defense"),
        ("Queen's Gambit Declined: Exchange Variation", "Queen's Gambit"),
        ("King's Pawn Game #2", "King's Pawn Game"),
        ("A00", "Irregular openings"),
        ("B19", "Caro-Kann Defense"),
        ("B20", "Sicilian Defense"),
        ("E99", "King's Indian Defense"),
        (":", ":"),
    ],
)
def test_an_openings_family(opening, family):
    assert family_of(opening) == family
