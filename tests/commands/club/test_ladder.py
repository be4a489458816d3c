"""/leaderboard in a server that has a league, and its pinned message."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.chat import shown_by, text_of
from tests.support.club import labels_of, refused
from tests.support.drifting import season


def days_ago(days):
    return str(datetime.now(UTC).date() - timedelta(days))


async def rows(chat, message):
    """Each name, with whatever follows its rating."""
    found = re.findall(r"\*\*\d+\. (.+)\*\*: \d+ \(.*\) ?(.*)", await chat.whole_text(message))
    return dict(found)


async def pin(chat, **options):
    return await chat.slash("leaderboard", by=chat.manager, **{"pin": True} | options)


async def test_the_ladder_takes_the_place_of_self_reported_records(chat, club):
    await chat.slash("record add", by=chat.stranger, result="50-0")
    await chat.slash("record share", by=chat.stranger)
    await club.report()
    assert "Self-reported" in text_of(await chat.slash("leaderboard"))
    await club.report("loss")
    ladder = await chat.slash("leaderboard")
    assert await rows(chat, ladder) == {"@rival": "?", "@player": "?"}
    assert "Self-reported" not in text_of(ladder)
    assert "Self-reported" in text_of(await chat.slash("leaderboard", method="rate"))


async def test_marks_show_who_is_new_and_who_moved_since_a_week_ago(chat, club):
    async def enter(winner, loser, times, days):
        for _ in range(times):
            game = {"player": winner, "opponent": loser, "result": "win", "date": days_ago(days)}
            if "Rematch" in labels_of(card := await club.manage("enter", **game)):
                await chat.press(card, "Rematch", by=chat.manager)

    await enter("Aki", "Ben", 2, days=7)
    await enter("Cy", "Dee", 1, days=7)
    ladder = await chat.slash("leaderboard")
    assert await rows(chat, ladder) == dict.fromkeys(["Aki", "Cy", "Dee", "Ben"], "?")
    assert "▲" not in text_of(ladder)
    await enter("Ben", "Aki", 8, days=6)
    ladder = await chat.slash("leaderboard")
    assert await rows(chat, ladder) == {"Ben": "▲3", "Cy": "?", "Dee": "?", "Aki": "▼3"}
    assert f"? is provisional.\n▲▼ since {days_ago(7)}." in text_of(ladder)


@pytest.mark.each_database
async def test_a_pinned_ladder_follows_each_match_across_a_restart(chat, club):
    pinned = await pin(chat)
    assert "No matches yet" in text_of(pinned)
    await club.counted()
    assert "1. @player" in shown_by(pinned)
    await chat.restart()
    await club.manage("correct", number=1, result="loss")
    assert "1. @rival" in shown_by(pinned)

    own = await chat.press(pinned, "My place")
    assert (own.ephemeral, own.embeds[0].title) == (True, "@player is number 2 of 2")
    assert (await chat.press(pinned, "My place", by=chat.manager)).ephemeral
    assert await rows(chat, pinned) == {"@rival": "?", "@player": "?"}
    await club.manage("void", number=1)
    assert "No matches yet" in text_of(pinned)


async def test_a_pin_keeps_its_language_and_gives_way_to_the_next(chat, club):
    chat.speak("ja")
    first = await pin(chat)
    chat.speak("en-US")
    await club.report("loss")
    assert "暫定" in text_of(first)
    second = await pin(chat)
    assert ("更新されません" in text_of(first), labels_of(first)) == (True, [])
    assert "no longer pinned" in text_of(await pin(chat, pin=False))
    await club.report("loss")
    assert "no longer updated" in text_of(second)
    assert "was not pinned" in text_of(await pin(chat, pin=False))


async def test_a_pin_chooses_its_channels_league_so_it_needs_manage_server(chat, club):
    await club.report("loss")
    await chat.slash("record create", name="go", server=True, league=True)
    for value in (True, False):
        assert "Manage Server" in (await chat.slash("leaderboard", record="go", pin=value)).content
    for options in ({"private": True}, {"method": "rate"}, {"period": "today"}, {"record": "no"}):
        assert refused(await pin(chat, **options))
    assert "club · match 2" in text_of(await club.report("loss"))
    await pin(chat, record="go")
    assert "go · match 3" in text_of(await club.report("loss"))


async def test_whoever_pinned_a_ladder_is_told_once_if_it_cannot_be_edited(chat, club):
    pinned = await pin(chat)
    await chat.restart()
    await chat.env.bot.http.delete_message(chat.channel.id, pinned.id)
    for _ in range(2):
        await club.counted("loss")
    sent = (str(one.json) for one in chat.env.http_requests if one.method == "POST")
    assert sum("could not update the ladder" in body for body in sent) == 1
    assert len(await club.games()) == 2


@pytest.mark.each_database
async def test_the_kept_ratings_follow_a_match_and_an_edit(chat, club):
    """A period makes /leaderboard work through every game, which is the answer to match."""

    async def ratings(**options):
        table = (
            await (await chat.slash("leaderboard", export=True, **options)).attachments[-1].read()
        )
        return [row.split(b",")[1:7] for row in table.splitlines()]

    staff = {"by": chat.manager, "record": "club"}
    await club.report("loss")
    preview = await chat.slash("record import", file=("old.csv", season(10, 10, 0).csv), **staff)
    await chat.press(preview, "Import", by=chat.manager)
    await chat.slash("leaderboard")

    assert "(+" in text_of(await club.counted())
    assert await ratings() == await ratings(period="last 9999")
    await chat.slash("record edit", number=1, result="D", **staff)
    assert await ratings() == await ratings(period="last 9999")


async def test_a_match_is_on_the_same_day_for_everyone(chat, club):
    await chat.slash("settings", timezone="Tokyo")
    await chat.slash("settings", by=club.rival, timezone="Honolulu")
    await club.counted(date="2025-03-04 08:00")
    assert "2025-03-04" in text_of(await chat.slash("leaderboard", by=club.rival))


async def test_a_deleted_leagues_ladder_says_so(chat, club):
    await club.report("loss")
    pinned = await pin(chat)
    await chat.restart()
    posted = await club.staff("delete", "Delete")
    assert (posted.ephemeral, "@manager deleted the league" in text_of(posted)) == (False, True)
    assert (text_of(pinned), labels_of(pinned)) == ("This league has been deleted", [])


async def test_the_other_methods_are_behind_details_and_none_is_a_dead_end(chat, club):
    await club.report("loss")
    ladder = await chat.slash("leaderboard")
    assert labels_of(ladder) == ["Details"]
    from_before_doubles = await chat.details(ladder, by=chat.stranger)
    assert labels_of(from_before_doubles) == ["Rank by win rate", "Allow for opponents"]
    await club.lost_doubles()
    pressed = await chat.press(from_before_doubles, "Allow for opponents", by=chat.stranger)
    assert "Ratings, with" in shown_by(pressed)
    details = await chat.details(await chat.slash("leaderboard"))
    assert labels_of(details) == ["Rank by win rate"]
    assert "raw win rate" in shown_by(await chat.press(details, "Rank by win rate"))
    assert "only for singles" in (await chat.slash("leaderboard", method="strength")).content
