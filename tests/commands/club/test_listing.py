"""Whom the ladder lists: retired players, guests and seasons."""

import re

import pytest

from tests.support.chat import says, shown_by, text_of
from tests.support.club import is_on_disk, pinged, refused


def rows(message):
    """Each row of the picture: the name, the rating, and what follows it."""
    listed = message.attachments[0].description.partition(": ")[2]
    return [re.fullmatch(r"\d+\. (.+) (\d{4}) ?(.*)", one).groups() for one in listed.split(", ")]


def names(message):
    return [name for name, *_ in rows(message)]


def ratings(message):
    return {name: rating for name, rating, _marks in rows(message)}


@pytest.fixture
async def pinned(chat, club):
    """The rival leads, then a guest, then the player."""
    await club.report("loss")
    await club.manage("enter", player="Aki", opponent=chat.player.mention, result="win")
    await club.manage("enter", player=club.rival.mention, opponent="Aki", result="win")
    return await chat.slash("leaderboard", by=chat.manager, pin=True)


@pytest.fixture
def manage(chat):
    return lambda **options: chat.slash("leaderboard", by=chat.manager, **options)


@pytest.mark.each_database
async def test_a_retired_player_is_listed_last_until_that_is_undone(chat, club, pinned, manage):
    before = rows(pinned)
    assert refused(await chat.slash("leaderboard", retire="Aki"))
    assert "No one player" in (await manage(retire="Zed")).content
    assert "by itself" in (await manage(retire="Aki", guests=False)).content
    told = pinged(chat).count(club.rival.id)
    for _ in range(2):
        retired = await manage(retire="@rival")
    assert pinged(chat).count(club.rival.id) == told + 1
    assert rows(pinned) == [*before[1:], ("@rival", before[0][1], "(retired)")]
    assert rows(await chat.slash("leaderboard")) == rows(pinned)
    says(pinned, "“Aki” leads those who still play")
    says(await club.staff("undo"), "the retirement of @rival")
    assert rows(pinned) == before
    await club.staff("undo", redo=True)
    assert refused(await chat.press(retired, "Bring back"))
    await chat.press(retired, "Bring back", by=chat.manager)
    assert rows(pinned) == before


@pytest.mark.parametrize("method", ["rate", "strength"])
async def test_the_other_methods_leave_out_whoever_is_kept_off(club, pinned, manage, method):
    assert "Aki" in shown_by(await manage(method=method))
    await manage(guests=False)
    await manage(retire=club.rival.mention)
    says(await manage(method=method), "Only @player can be ranked")
    says(await manage(method=method, player="Aki"), "“Aki” is number 1 of 2")
    assert "@player" in names(pinned)


@pytest.mark.each_database
async def test_a_retirement_follows_a_link_and_forgetting(chat, club, pinned, manage):
    await manage(retire="ａｋｉ")
    await club.link("Aki", club.partner)
    assert rows(pinned)[-1][::2] == ("@partner", "(retired)")
    await club.staff("undo")
    assert rows(pinned)[-1][::2] == ("Aki", "(retired)")
    await club.staff("undo", redo=True)
    await forget(chat, club.partner)
    assert rows(pinned)[-1][::2] == ("Anonymous 1", "(retired)")
    assert not is_on_disk(club.partner.id)


async def test_a_linked_name_still_finds_its_member(chat, club, pinned):
    await club.link("Aki", club.partner)
    rival, names = club.rival.mention, ("ａｋｉ", club.partner.mention)
    for command, options in [
        ("versus", lambda name: {"a": name, "b": rival}),
        ("versus", lambda name: {"a": f"{name}/{chat.player.mention}", "b": rival}),
        ("tournament", lambda name: {"players": f"{name}, {rival}"}),
        ("rate", lambda name: {"record": name}),
    ]:
        by_name, by_mention = [text_of(await chat.slash(command, **options(one))) for one in names]
        assert by_name == by_mention
    says(pinned, "@rival")


async def forget(chat, member):
    question = await chat.slash("forget", by=member)
    await chat.press(question, question.components[0]["components"][0]["label"], by=member)


async def test_guests_and_the_anonymous_can_be_kept_off(chat, club, pinned, manage):
    before = ratings(pinned)
    assert refused(await chat.slash("leaderboard", guests=False))
    await manage(guests=False)
    assert ratings(pinned) == {name: before[name] for name in ("@rival", "@player")}
    assert "2. @player" in shown_by(pinned)
    assert names(await chat.slash("leaderboard", period="today")) == ["@rival", "@player"]
    says(await chat.slash("leaderboard", player="Aki"), "“Aki” is not on this table")
    await forget(chat, club.rival)
    assert names(pinned) == ["@player"]
    await manage(guests=True)
    assert names(pinned) == ["Anonymous 1", "Aki", "@player"]
    await club.staff("undo")
    assert names(pinned) == ["@player"]


@pytest.mark.each_database
async def test_a_season_starts_a_fresh_table_and_ratings_carry_on(chat, club, pinned, manage):
    await club.staff("season", name="Spring", date="2020-01-01")
    spring = rows(pinned)
    says(await club.staff("season", name="Summer"), "fresh table")
    for empty in (pinned, await chat.slash("leaderboard"), await chat.press(pinned, "My place")):
        says(empty, "season Summer", "Nobody is ranked yet")
    assert "likely to beat" in text_of(await manage(player="Aki", opponent="@rival"))

    await club.manage("enter", player=chat.player.mention, opponent="Aki", result="draw")
    ever = ratings(await chat.slash("leaderboard", period="all"))
    assert rows(pinned) == [(name, ever[name], "0–0–1 ?") for name in ("Aki", "@player")]
    for options in ({}, {"period": "Summer"}):
        assert rows(await chat.slash("leaderboard", **options)) == rows(pinned)
    says(await chat.press(pinned, "My place", by=club.rival), "@rival is not on this table")
    await manage(retire="@rival")
    assert rows(await chat.slash("leaderboard", period="last season")) == spring
    await club.staff("season", name="Summer", remove=True)
    assert ratings(pinned) == ever
