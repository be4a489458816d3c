from io import BytesIO

import pytest
from PIL import Image

from commands.kit import language_for
from commands.wording.odds_picture import odds_picture
from core.forecasts.lineup import Lineup
from core.plots.render import render
from core.tournaments.model import Tournament, TournamentFormat
from core.tournaments.odds import odds_of


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "count", "shown"),
    [("knockout", 2, 2), ("knockout", 13, 13), ("knockout", 128, 12), ("round_robin", 24, 12)],
)
def test_a_picture_holds_everyone_or_the_leaders(kind, count, shown):
    names = tuple(
        f"{'🐉' if n else 'とても長い名前の将棋倶楽部' * 5}{n or ''}" for n in range(count)
    )
    lineup = Lineup([[-n / 9] * 2 for n in range(count)])
    odds = odds_of(Tournament(TournamentFormat(kind), names), lineup)
    spec = odds_picture(language_for("ja"), odds).spec
    assert (len(spec.rows), spec.rows[0].name) == (shown, names[0])
    width, height = Image.open(BytesIO(render(spec))).size
    assert height <= width
