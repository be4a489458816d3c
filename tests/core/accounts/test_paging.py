"""The cursor against a plain list of games, whatever happens between and during its requests."""

import json
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.accounts import lila
from core.accounts.model import GameSite, SiteAnswer, Want, read_account
from tests.support.game_sites import LONG_AGO, Lichess, Played

API = lila.Lila(GameSite.LICHESS)
HOUR = 3_600

# Hours since the last game began, and whether each is unfinished. At most two begin together.
new_games = st.lists(st.tuples(st.integers(1, 3), st.lists(st.booleans(), min_size=1, max_size=2)))
rounds = st.tuples(
    new_games,
    st.sets(st.integers(0, 20)),  # which unfinished games end
    st.sampled_from([Want.LATEST, Want.EVERYTHING]),
    st.lists(st.floats(0, 1.5), max_size=4),  # the share of each answer that arrives
)


def answer(games, query, share, slack):
    since, until = query.get("since", 0) - slack, query.get("until", 2**62) + slack
    chosen = [game for game in reversed(games) if since < game.began * 1000 < until]
    lines = [json.dumps(Lichess().listed("Ann", game, {})) + "\n" for game in chosen]
    body = "".join(lines[: query["max"]]).encode()
    return SiteAnswer(body[: int(len(body) * share)], whole=share >= 1)


@pytest.mark.parametrize("slack", [0, 1], ids=["bounds left out", "bounds taken in"])
@given(st.lists(rounds, max_size=5))
def test_every_game_arrives_and_every_sync_ends(slack, history):
    games, cursor, arrived, began = [], {}, set(), LONG_AGO

    def read(share):
        query = API.request("ann", cursor).query
        page = API.read("ann", cursor, answer(games, query, share, slack))
        arrived.update(trace.fingerprint for trace in page.games.traces)
        return json.loads(json.dumps(page.cursor))

    with mock.patch.object(lila, "GAMES_A_PAGE", 3):
        for new, ending, wanted, shares in history:
            for place, game in enumerate([game for game in games if game.result is None]):
                game.result = "L" if place in ending else None
            for hours, together in new:
                began += hours * HOUR
                games += [Played(None if going else "W", began, began + 60) for going in together]
            cursor = API.plan(cursor, wanted)
            for share in shares:
                cursor = read(share) if cursor["unread"] else cursor
        cursor = API.plan(cursor, Want.EVERYTHING)
        for _ in range(4 * len(games) + 10):
            cursor = read(1) if cursor["unread"] else cursor
    assert not cursor["unread"]
    assert len(arrived) == sum(game.result is not None for game in games)


@pytest.mark.parametrize(
    ("site", "typed"),
    [
        (GameSite.LICHESS, " @Ann_1 "),
        (GameSite.LISHOGI, "Ａｎｎ＿１"),
        (GameSite.LICHESS, "https://lichess.org/@/Ann_1/all?page=2"),
        (GameSite.LISHOGI, "lishogi.org/@/Ann_1"),
        (GameSite.CHESSCOM, "https://www.chess.com/ja/member/Ann_1"),
    ],
)
def test_a_username_is_read_as_it_is_typed_or_pasted(site, typed):
    assert read_account(None if "/" in typed else site, typed) == (site, "Ann_1")
