"""/record link in the terminal, against stand-ins for the three sites."""

import time
from datetime import timedelta, timezone
from pathlib import Path

import pytest
from aiohttp import ClientTimeout

from bot.syncing import fetching
from bot.terminal import syncing
from core.accounts import chesscom, lila, lila_games
from core.accounts.finished import seen_by
from core.store.games import entries
from core.store.owners import accounts
from tests.support.game_sites import CONTACT, LONG_AGO, chesscom_pgn, lichess_pgn, lishogi_kif

LILA = ["lichess", "lishogi"]
SITES = [*LILA, "chess.com"]
NOTATION = {"lichess": lichess_pgn, "lishogi": lishogi_kif, "chess.com": chesscom_pgn}
DAY = 86_400
UNTOLD = {"rated": None}


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(lila, "GAMES_A_PAGE", 4)


def link(terminal, site, *more):
    return terminal.json("record", "link", site, "ann", *more)


def sync(terminal):
    return terminal.json("record", "link")


def recent(terminal):
    return terminal.json("record", "show")["recent"]


def import_games(terminal, text):
    Path("games.txt").write_text(text, "utf-8")
    return terminal.json("record", "import", "games.txt", "--player", "Ann", "--yes")


@pytest.mark.each_database
@pytest.mark.parametrize("site", SITES)
def test_a_link_brings_the_history_in_order_and_then_only_what_is_new(terminal, sites, site):
    sites[site].history("Ann", "WWLDWLLWW", apart=12 * DAY)
    linked = link(terminal, site)
    assert (linked["added"], linked["wins"], linked["losses"], linked["draws"]) == (9, 5, 3, 1)
    assert sync(terminal)["added"] == 0
    sites[site].play("Ann", "L")
    assert sync(terminal)["added"] == 1
    assert recent(terminal) == "WWLDWLLWWL"
    for request in sites[site].requests:
        agent = request.headers["User-Agent"]
        assert agent.startswith("Shoritsu/")
        assert CONTACT in agent
    assert not any(other.requests for other in sites.all if other is not sites[site])


@pytest.mark.parametrize(
    ("site", "side", "tag"),
    [
        ("lichess", "black", "Blitz"),
        ("lishogi", "後手", "Rated Real-time game"),
        ("chess.com", "black", "Blitz"),
    ],
)
def test_a_game_keeps_its_time_side_opponent_and_ratings(terminal, sites, site, side, tag):
    sites[site].history("Ann", "WL")
    terminal.text("settings", "--timezone", "Tokyo")
    link(terminal, site)
    where = f"side={side}, tag={tag}, opponent=Rival, rating=1500, opponent rating=1620"
    assert "#2: loss · 2023-11-15 07:23" in terminal.text("record", "history", "--where", where)


@pytest.mark.parametrize("site", SITES)
def test_a_game_is_stored_once_whether_its_file_comes_before_or_after(terminal, sites, site):
    games = sites[site].history("Ann", "WLDWW")
    files = [NOTATION[site]("Ann", game) for game in games]
    assert import_games(terminal, "".join(files[:3]))["added"] == 3
    assert link(terminal, site)["added"] == 2
    assert import_games(terminal, "".join(files))["added"] == 0
    assert recent(terminal) == "WLDWW"


def test_a_kif_in_another_time_zone_is_known_by_its_address(terminal, sites):
    games = sites.lishogi.history("Ann", "WWW")
    tokyo = timezone(timedelta(hours=9))
    import_games(terminal, "".join(lishogi_kif("Ann", game, tokyo) for game in games[:2]))
    terminal.text("record", "remove", "1", "--yes")
    assert link(terminal, "lishogi")["added"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
def test_undoing_an_import_leaves_its_games_for_the_next_sync(terminal, sites, site):
    games = sites[site].history("Ann", "WLLW", apart=40 * DAY)
    import_games(terminal, NOTATION[site]("Ann", games[0]))
    link(terminal, site)
    assert "empty" not in terminal.text("record", "undo")
    assert sync(terminal)["added"] == 1
    assert recent(terminal) == "WLLW"


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
def test_a_game_that_began_before_the_last_sync_and_ended_after(terminal, sites, site):
    sites[site].history("Ann", "WWWWWW")
    slow = sites[site].play("Ann", None, seconds=90 * DAY)
    sites[site].history("Ann", "WWWWWW", start=int(time.time()) - 60 * DAY, apart=DAY)
    assert link(terminal, site)["added"] == 12
    assert sync(terminal)["added"] == 0
    slow.end("L")
    assert sync(terminal)["losses"] == 1
    asked = len(sites[site].requests)
    assert sync(terminal)["added"] == 0
    assert len(sites[site].requests) - asked == (1 if site in LILA else 3)


@pytest.mark.each_database
@pytest.mark.parametrize("site", SITES)
def test_a_removed_game_stays_removed_and_a_correction_stands(terminal, sites, site):
    sites[site].history("Ann", "WLW", apart=10)
    link(terminal, site)
    terminal.text("record", "remove", "3", "--yes")
    terminal.text("record", "edit", "2", "--result", "draw")
    terminal.text("record", "link", "--unlink")
    assert link(terminal, site)["added"] == 0
    assert recent(terminal) == "WD"


def test_undo_takes_the_users_own_entry_and_never_a_sync(terminal, sites):
    sites.lichess.history("Ann", "WW")
    terminal.text("record", "add", "loss")
    link(terminal, "lichess")
    undone = terminal.json("record", "undo")
    assert (undone["wins"], undone["losses"]) == (2, 0)
    assert "nothing to undo" in terminal.refusal("record", "undo")


@pytest.mark.each_database
def test_unlinking_keeps_the_games_and_removing_takes_only_the_synced(terminal, sites):
    sites.lichess.history("Ann", "WW")
    terminal.text("record", "add", "loss")
    link(terminal, "lichess")
    assert "record link --remove" in terminal.text("record", "link", "--unlink")
    assert sync(terminal)["linked"] is False
    assert "no such link" in terminal.refusal("record", "link", "--unlink")
    assert "remove 2 games?" in terminal.text("record", "link", "--remove")
    assert recent(terminal) == "WWL"
    assert terminal.json("record", "link", "--remove", "--yes")["removed"] == 2
    assert recent(terminal) == "L"
    assert link(terminal, "lichess")["added"] == 2


def test_unplayed_games_and_those_against_the_computer_are_left_out(terminal, sites):
    sites.lichess.history("Ann", "W", status="noStart")
    sites.lichess.play("Ann", None, status="aborted")
    sites.lichess.play("Ann", "L", opponent="computer")
    linked = link(terminal, "lichess")
    assert (linked["added"], linked["skipped"]) == (0, 0)


@pytest.mark.parametrize("site", SITES)
def test_a_bots_games_are_left_out_but_one_that_is_saved_stays(terminal, sites, site):
    saved, _human = sites[site].history("Ann", "WL")
    link(terminal, site)
    saved.bot = True  # as if an earlier release had brought it
    sites[site].play("Ann", "W", bot=True)
    terminal.text("record", "link", "--unlink")
    assert link(terminal, site)["added"] == 0
    assert recent(terminal) == "WL"


def test_a_bots_own_account_keeps_its_games_against_other_bots(terminal, sites):
    [game] = sites.lichess.history("Ann", "W")
    white, black = ({"user": {"id": name, "title": "BOT"}} for name in ("ann", "maia"))
    game.extra = {"players": {"white": white, "black": black}}
    assert link(terminal, "lichess")["added"] == 1


@pytest.mark.parametrize("site", SITES)
def test_rated_is_a_detail(terminal, sites, site):
    sites[site].history("Ann", "WWL")[0].rated = False
    link(terminal, site)
    for value, tally in (("yes", (1, 1)), ("no", (1, 0))):
        found = terminal.json("rate", "--record", "main", "--where", f"rated={value}")
        assert (found["wins"], found["losses"]) == tally


@pytest.mark.parametrize("site", ["lichess", "chess.com"])
def test_rated_makes_no_game_differ_from_its_file_or_its_export(terminal, sites, site):
    games = sites[site].history("Ann", "WL")
    link(terminal, site)
    Path("games.pgn").write_text("".join(NOTATION[site]("Ann", game) for game in games))
    for file in (["games.pgn", "--player", "Ann"], [terminal.json("record", "export")["path"]]):
        preview = terminal.text("record", "import", *file, "--corrections")
        assert "Nothing new" in preview


@pytest.mark.parametrize("site", SITES)
def test_games_that_were_synced_with_no_rated_do_not_come_twice(terminal, sites, site, monkeypatch):
    sites[site].history("Ann", "WLW")
    with monkeypatch.context() as earlier:
        for module in (chesscom, lila_games):
            earlier.setattr(module, "seen_by", lambda game, **how: seen_by(game, **how | UNTOLD))
        link(terminal, site)
    terminal.text("record", "remove", "3", "--yes")
    terminal.text("record", "link", "--unlink")
    assert link(terminal, site)["added"] == 0
    assert recent(terminal) == "WL"


def test_chesscom_is_read_without_a_pgn_and_after_a_change_of_name(terminal, sites):
    bare, renamed = sites.chesscom.history("Ann", "WL")
    bare.extra = {"pgn": None, "rules": "bughouse"}
    renamed.extra = {"pgn": chesscom_pgn("OldName", renamed)}
    link(terminal, "chess.com")
    assert recent(terminal) == "WL"
    sync(terminal)
    assert sites.chesscom.unchanged == 1


def test_a_stale_record_refreshes_after_the_reply(terminal, sites, monkeypatch):
    sites.lichess.history("Ann", "W")
    link(terminal, "lichess")
    sites.lichess.play("Ann", "L")
    asked = len(sites.lichess.requests)
    assert recent(terminal) == "W"
    assert len(sites.lichess.requests) == asked

    monkeypatch.setattr(accounts, "STALE_SECONDS", 0)
    outcome = terminal.run("rate", "--record", "main", "--json")
    assert '"losses": 0' in outcome.out
    assert outcome.err == "1 new game has since come from Lichess.\n"
    sites.lichess.fail(500)
    assert recent(terminal) == "WL"


@pytest.mark.parametrize("site", SITES)
def test_an_unknown_user_makes_no_record(terminal, sites, site):
    assert "has no open account called “ann”" in terminal.refusal("record", "link", site, "ann")
    assert terminal.json("record", "list")["records"] == []
    assert len(sites[site].requests) == 1


def test_a_closed_account_and_a_refused_client_are_told_apart(terminal, sites, monkeypatch):
    for site in sites.all:
        site.history("Ann", "W")
    sites.lishogi.closed.add("Ann")
    assert "no open account" in terminal.refusal("record", "link", "lishogi", "ann")
    sites.lichess.fail(404, text="<h1>Page not found</h1>", content_type="text/html")
    assert "turned my request away" in terminal.refusal("record", "link", "lichess", "ann")
    monkeypatch.delenv("SHORITSU_CONTACT")
    assert "SHORITSU_CONTACT" in terminal.refusal("record", "link", "chess.com", "ann", "other")


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda site: site.fail(503, after=1), "is not answering"),
        (lambda site: site.cut(0.6, after=1), "broke off partway"),
        (lambda site: site.fail(200, after=1, text="<html>New!</html>"), "may have changed"),
        (lambda site: site.fail(200, after=1, text='{"data": []}\n'), "may have changed"),
    ],
)
def test_a_fault_is_explained_and_loses_nothing(terminal, sites, site, fault, message):
    sites[site].history("Ann", "WLLWDWWLWW", apart=9 * DAY)
    fault(sites[site])
    assert message in terminal.refusal("record", "link", site, "ann")
    assert "WLLWDWWLWW".endswith(recent(terminal))
    sync(terminal)
    assert recent(terminal) == "WLLWDWWLWW"


@pytest.mark.parametrize("site", LILA)
def test_a_stream_that_ends_early_with_no_sign_loses_nothing(terminal, sites, site):
    sites[site].history("Ann", "WLLWDW")
    sites[site].cut(0.6, cleanly=True)
    assert link(terminal, site)["added"] == 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("site", "change"),
    [
        ("lichess", {"winner": None}),
        ("lichess", {"status": "frozen", "winner": None}),
        ("lichess", {"createdAt": LONG_AGO}),
        ("lishogi", {"players": {"white": {}, "black": {}}}),
        ("lishogi", {"players": {"sente": {"user": {"id": "x"}}, "gote": {"aiLevel": 1}}}),
        ("chess.com", {"white": {"username": "Ann", "result": "won"}}),
        ("chess.com", {"white": {"username": "Ben", "result": "win"}}),
        ("chess.com", {"end_time": None}),
    ],
)
def test_an_odd_game_is_skipped_and_counted_once(terminal, sites, site, change):
    games = sites[site].history("Ann", "LDWLDLW", apart=60)
    games[2].extra = games[6].extra = change
    linked = link(terminal, site)
    assert (linked["added"], linked["skipped"], recent(terminal)) == (5, 2, "LDLDL")
    sites[site].history("Ann", "L", start=LONG_AGO + 600)
    assert "Skipped 2 games" in terminal.text("record", "link")

    games[2].extra = games[6].extra = {}
    terminal.text("record", "link", "--unlink")
    assert (link(terminal, site)["skipped"], recent(terminal)) == (0, "LDWLDLWL")


@pytest.mark.parametrize("site", SITES)
def test_a_page_of_unreadable_games_is_a_new_format(terminal, sites, site, monkeypatch):
    monkeypatch.setattr(lila, "GAMES_A_PAGE", 100)
    games = sites[site].history("Ann", "W" * 20, extra={"players": [], "white": "Ann"})
    assert "may have changed" in terminal.refusal("record", "link", site, "ann")
    games[0].extra.clear()  # which they share
    assert sync(terminal)["added"] == 20


def test_any_number_of_other_peoples_games_block_nothing(terminal, sites):
    sites.chesscom.history("Ann", "L")
    strangers = {side: {"username": side, "result": "agreed"} for side in ("white", "black")}
    sites.chesscom.history("Ann", "D" * 30, start=LONG_AGO + 40 * DAY, extra=strangers)
    assert (link(terminal, "chess.com")["skipped"], recent(terminal)) == (30, "L")


def test_chesscoms_internal_error_is_not_an_unknown_user(terminal, sites):
    sites.chesscom.history("Ann", "W")
    sites.chesscom.broken = True
    assert "is not answering" in terminal.refusal("record", "link", "chess.com", "ann")
    sites.chesscom.broken = False
    sites.chesscom.fail(404, text=sites.chesscom.internal_error)
    assert "is not answering" in terminal.refusal("record", "link", "chess.com", "ann")
    assert sync(terminal)["added"] == 1


def test_a_site_that_is_down_or_silent_is_an_outage(terminal, sites, monkeypatch, deaf_address):
    sites.lishogi.history("Ann", "W")
    sites.lishogi.allowed = 0
    monkeypatch.setattr(fetching, "TIMEOUT", ClientTimeout(sock_read=0.3))
    monkeypatch.setenv("SHORITSU_LICHESS_URL", deaf_address)
    for site in LILA:
        assert "is not answering" in terminal.refusal("record", "link", site, "ann")


@pytest.mark.slow
@pytest.mark.each_database
@pytest.mark.parametrize(
    ("site", "told", "least"),
    [("lichess", "", 60), ("lichess", "5", 60), ("lishogi", "600", 600), ("chess.com", "30", 30)],
)
def test_after_a_429_nobody_asks_that_site_until_the_time_is_up(
    terminal, sites, monkeypatch, site, told, least
):
    monkeypatch.setattr(syncing, "LONGEST_WAIT_SECONDS", 0)
    sites[site].history("Ann", "WL")
    sites[site].fail(429, headers={"Retry-After": told} if told else {})
    started = time.time()
    assert "asked me to slow down" in terminal.refusal("record", "link", site, "ann")
    asked, stopped = len(sites[site].requests), time.time()

    monkeypatch.setattr(time, "time", lambda: started + least - 0.01)
    assert "slow down" in terminal.refusal("record", "link")
    assert "slow down" in terminal.refusal("record", "link", site, "ben", "other")
    assert len(sites[site].requests) == asked
    monkeypatch.setattr(time, "time", lambda: stopped + least + 1)
    assert sync(terminal)["added"] == 2


@pytest.mark.slow
def test_the_terminal_sits_out_a_short_wait_and_shows_its_progress(terminal, sites):
    sites.chesscom.history("Ann", "WLWW", apart=31 * DAY)
    sites.chesscom.fail(429, after=1, headers={"Retry-After": "1"})
    outcome = terminal.run("record", "link", "chess.com", "ann")
    assert "Synced 4 games" in outcome.out
    assert "as Chess.com asked" in outcome.err
    assert "2 games so far (about 50% done)" in outcome.err


def test_no_address_from_an_answer_or_a_user_is_requested(terminal, sites):
    other = sites.lishogi  # stands for anywhere else
    sites.chesscom.history("Ann", "WL")
    sites.chesscom.listed_under = other.url
    assert link(terminal, "chess.com")["added"] == 2
    sites.lichess.history("Ann", "W")
    sites.lichess.fail(302, headers={"Location": f"{other.url}/api/games/user/ann"})
    assert "may have changed" in terminal.refusal("record", "link", "lichess", "ann", "two")
    asked = len(sites.lichess.requests)
    for name in (f"{other.url}/ann", "../ann", "ann?max=1", "ann/x", "藤井", "a"):
        assert "can't be a username" in terminal.refusal("record", "link", "lichess", name, "three")
    assert (other.requests, len(sites.lichess.requests)) == ([], asked)


def test_the_lichess_token_goes_only_to_lichess(terminal, sites, monkeypatch):
    monkeypatch.setenv("SHORITSU_LICHESS_TOKEN", "made-up")
    for site in SITES:
        sites[site].history("Ann", "W")
        link(terminal, site, site)
    sent = [{one.headers.get("Authorization") for one in site.requests} for site in sites.all]
    assert sent == [{"Bearer made-up"}, {None}, {None}]


def test_the_operator_can_turn_linking_off(terminal, sites, monkeypatch):
    sites.lichess.history("Ann", "W")
    link(terminal, "lichess")
    sites.lichess.requests.clear()
    monkeypatch.setenv("SHORITSU_LINKING", "off")
    monkeypatch.setattr(accounts, "STALE_SECONDS", 0)
    assert "turned off" in terminal.refusal("record", "link")
    assert "turned off" in terminal.refusal("record", "link", "lichess", "ann", "other")
    assert recent(terminal) == "W"
    assert "Unlinked" in terminal.text("record", "link", "--unlink")
    assert sites.lichess.requests == []


def test_a_full_record_keeps_the_newest_and_goes_on_when_there_is_room(
    terminal, sites, monkeypatch
):
    sites.lichess.history("Ann", "LLLLLWWWW")
    monkeypatch.setattr(entries, "MAX_GAMES_PER_RECORD", 5)
    assert "no room" in terminal.refusal("record", "link", "lichess", "ann")
    assert recent(terminal) == "WWWW"
    monkeypatch.setattr(entries, "MAX_GAMES_PER_RECORD", 9)
    sync(terminal)
    assert recent(terminal) == "LLLLLWWWW"


def test_a_sync_stops_at_the_owners_storage_limit(terminal, sites, monkeypatch):
    monkeypatch.setenv("SHORITSU_MEGABYTES_PER_OWNER", "1")
    terminal.text("record", "add", "W" * 5_400, "other")
    sites.chesscom.history("Ann", "W" * 200)
    assert "no room" in terminal.refusal("record", "link", "chess.com", "ann")
    terminal.text("record", "delete", "other", "--yes")
    assert sync(terminal)["added"] == 200


def test_what_cannot_be_linked_is_refused_before_the_site_is_asked(terminal, sites):
    sites.lichess.history("Ann", "W")
    link(terminal, "lichess", "blitz")
    assert sync(terminal)["record"] == "blitz"  # their only link
    terminal.text("record", "create", "club", "--league")
    sites.lichess.requests.clear()
    for words, message in {
        ("lichess", "ben", "blitz"): "already linked to “Ann” on Lichess",
        ("lichess", "ben", "club"): "is a league",
        ("lishogi",): "your username on Lishogi",
        ("--username", "ben"): "which site",
        ("lishogi", "lichess.org/@/ben"): "That profile is on Lichess",
    }.items():
        assert message in terminal.refusal("record", "link", *words)
    assert not any(site.requests for site in sites.all)
