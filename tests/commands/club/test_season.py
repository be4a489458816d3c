import re
from collections import Counter

import pytest
from scipy import stats

from tests.support.chat import shown_by, text_of
from tests.support.season import ClubSeason


@pytest.mark.slow
async def test_a_season_ends_with_the_ladder_that_its_matches_earned(chat):
    season, pinned = ClubSeason(chat), await chat.slash("leaderboard", by=chat.manager, pin=True)
    await season.play()
    assert {name: text_of(message) async for name, message in season.last_evening()}["ladder"]

    table = await (await chat.slash("leaderboard", export=True)).attachments[-1].read()
    rows = [line.split(",") for line in table.decode("utf-8-sig").splitlines()[1:]]
    wins, losses = (
        Counter(member.name for teams in season.played for member in teams[side]) for side in (0, 1)
    )
    assert {row[1]: (int(row[2]), int(row[3])) for row in rows} == {
        member.name: (wins[member.name], losses[member.name]) for member in season.members
    }
    truth = dict(zip((one.name for one in season.members), season.skills, strict=True))
    assert stats.spearmanr([-truth[row[1]] for row in rows], range(20)).statistic > 0.6
    shown = re.findall(r"\b1\d{3}\b", shown_by(pinned))
    assert {f"{float(row[6]):.0f}" for row in rows[:15]} <= set(shown)
