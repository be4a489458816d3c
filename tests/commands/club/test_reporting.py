import re

import pytest

from bot.chat import responding
from core.limits import CLAIM_DAYS, MAX_CLAIMS_ON_ONE_PLAYER, UNCOUNTED_MATCH_DAYS
from tests.support.chat import text_of
from tests.support.club import labels_of, pinged, refused


@pytest.mark.each_database
async def test_a_claim_counts_once_its_opponent_confirms_it(chat, club):
    card = await club.report(score="11-7 9-11 11-5")
    assert "@player beat @rival 2–1\n11–7 9–11 11–5" in text_of(card)
    assert (card.content, pinged(chat)) == (club.rival.mention, [club.rival.id])
    assert await club.games() == []

    await chat.restart()
    await chat.press(card, "Confirm", by=club.rival)
    [game] = await club.games()
    assert (game.result, game["score"], game["opponent_score"]) == ("W", "2", "1")
    assert game["sets"] == "11–7 9–11 11–5"
    assert "50% for @player to win" in text_of(card)
    assert re.search(r"@player\*\*: new → 1[5-9]\d\d", text_of(card))
    assert re.search("Reported by @player\n.*Confirmed by @rival", await chat.whole_text(card))
    assert (labels_of(card), pinged(chat)) == (["Details"], [club.rival.id])


async def test_the_figures_are_those_of_versus_and_the_ladder(chat, club):
    async def rating():
        board = await chat.whole_text(await chat.slash("leaderboard", method="form"))
        return re.search(r"\d\. @rival\*\*: (\d+)", board)[1]

    for _ in range(3):
        await club.counted()
    before = await rating()
    versus = await chat.slash("versus", a=club.rival.mention, b=chat.player.mention)
    chance = float(re.search(r"([\d.]+)% likely", text_of(versus))[1])
    card = await club.report("loss")
    assert f"{chance:.0f}% for @rival to win" in text_of(card)
    assert f"@rival**: {before} → {await rating()} (+" in text_of(card)


async def test_a_loss_or_a_managers_entry_counts_at_once_and_pings_the_other_player(chat, club):
    assert "@rival beat @player 3–1" in text_of(await club.report("loss", score="1-3"))
    entry = await club.manage("enter", player="Aki", opponent=club.rival.mention, result="draw")
    assert "Aki drew with @rival" in text_of(entry)
    assert "Entered by @manager" in text_of(entry)
    assert (len(await club.games()), pinged(chat)) == (2, [club.rival.id] * 2)


async def test_doubles_pings_the_other_three_and_rates_all_four(chat, club):
    card = await club.doubles()
    assert pinged(chat) == [club.partner.id, club.rival.id, club.rival2.id]
    await chat.press(card, "Confirm", by=club.rival2)
    assert "@player/@partner beat @rival/@rival2" in text_of(card)
    assert text_of(card).count("new → ") == 4


async def test_a_deferred_claim_still_pings(chat, club, monkeypatch):
    monkeypatch.setattr(responding, "DEFER_AFTER_SECONDS", 0)
    assert (await club.report()).content == club.rival.mention  # the follow-up
    assert pinged(chat) == [club.rival.id]


async def test_bad_reports_store_nothing(chat, club):
    for options, cause in [
        ({"score": "1-3"}, "does not agree"),
        ({"result": "draw", "score": "11-7 9-11 11-5"}, "does not agree"),
        ({"score": "three"}, "as a score"),
        ({"opponent": chat.player}, "twice"),
        ({"partner": club.partner}, "two players on each side"),
        ({"partner": club.rival, "opponent2": club.rival2}, "twice"),
        ({"date": "2060-01-01"}, "not come yet"),
        ({"record": "nope"}, "no league called"),
        ({"private": True}, "must be able to see"),
    ]:
        reply = await club.report(**options)
        assert refused(reply)
        assert cause in reply.content
    assert await club.read(lambda store: store.ladders.all()) == []


@pytest.mark.each_database
async def test_an_unanswered_claim_waits_for_a_manager_as_a_dispute_does(chat, club, wait):
    ignored, disputed, withdrawn = [await club.report() for _ in range(3)]
    await chat.press(disputed, "Dispute", by=club.rival)
    await chat.press(withdrawn, "Withdraw")
    await club.report(by=club.rival, opponent=chat.player)  # it is asked, and never answers
    await wait(CLAIM_DAYS + 0.1)
    await chat.env.settle()
    assert "**Unanswered**: held for a manager" in text_of(ignored)
    await wait(UNCOUNTED_MATCH_DAYS)
    assert refused(await chat.slash("club history", number=3))
    assert "2 matches" in text_of(await club.manage("history", unsettled=True))
    assert refused(await chat.press(ignored, "Confirm"))
    for card in (ignored, disputed):
        await chat.press(card, "Confirm", by=chat.manager)
    assert len(await club.games()) == 2


async def test_a_loss_that_is_sent_again_at_once_is_one_game_unless_it_is_a_rematch(
    chat, club, wait
):
    _, again, rematch = [await club.report("loss") for _ in range(3)]
    assert "You have just reported one" in text_of(again)
    await chat.press(again, "Same game")
    assert (len(await club.games()), pinged(chat)) == (1, [club.rival.id])
    await chat.press(rematch, "Rematch")
    await wait(1 / 24 / 60)
    await club.report("loss", score="1-3")
    await club.report("loss", score="2-3")
    assert len(await club.games()) == 4


async def test_nobody_is_pinged_over_and_over(chat, club, wait):
    for _ in range(MAX_CLAIMS_ON_ONE_PLAYER):
        await chat.press(await club.report(), "Withdraw")
    assert "Too many" in (await club.report()).content
    assert "Too many" in (await club.doubles()).content
    assert len(pinged(chat)) == MAX_CLAIMS_ON_ONE_PLAYER
    assert not refused(await club.report("loss"))
    assert not refused(await club.report(opponent=club.rival2))
    await wait(CLAIM_DAYS + 0.1)
    assert not refused(await club.report())


@pytest.mark.parametrize(
    ("result", "score", "answer", "states", "games"),
    [
        ("loss", "1-3", "Same game", ["counted", "merged"], 1),
        ("loss", "0-3", "Same game", ["disputed", "merged"], 0),
        ("win", "3-1", "Same game", ["disputed", "merged"], 0),
        ("loss", "1-3", "Rematch", ["pending", "counted"], 1),
        ("win", "3-1", "Rematch", ["pending", "pending"], 0),
    ],
)
async def test_when_both_sides_report(chat, club, result, score, answer, states, games):
    first = await club.report(score="3-1")
    second = await club.report(result, by=club.rival, opponent=chat.player, score=score)
    assert "The same game, or a rematch?" in text_of(second)
    assert pinged(chat) == [club.rival.id]
    await chat.press(second, answer, by=club.rival)
    assert [await club.state(1), await club.state(2)] == states
    assert len(await club.games()) == games
    assert ("new → " in text_of(first)) == (states[0] == "counted")
    assert (chat.player.id in pinged(chat)) == (answer == "Rematch")


async def test_what_is_not_taken_for_a_second_report(chat, club):
    async def is_asked(result, **options):
        card = await club.report(result, by=club.rival, opponent=chat.player, **options)
        return "Rematch" in labels_of(card)

    await club.counted()
    assert await is_asked("loss")
    assert not await is_asked("loss", date="2025-03-04")
    assert not await is_asked("loss", partner=club.rival2, opponent2=club.partner)
    assert not await is_asked("win")


async def test_a_server_may_keep_several_leagues(chat, club):
    await club.report("loss")
    await chat.slash("record create", by=chat.manager, name="go", server=True, league=True)
    await chat.slash("record create", name="mine", league=True)
    assert "go · match 2" in text_of(await club.report("loss", record="GO"))
    assert "club · match 3" in text_of(await club.report("loss"))
    assert "not one of this server's" in (await club.report(record="mine")).content
    assert await chat.suggestions("match", "record") == ["club (server)", "go (server)"]


async def test_a_right_click_opens_a_form(chat, club):
    opened = await chat.player.context_menu(chat.channel, "Report a match", club.rival)
    card = await chat.submit(opened, {"Your result": ["win"], "Score": "３ー１"})
    assert (card.ephemeral, pinged(chat)) == (False, [club.rival.id])
    await chat.press(card, "Confirm", by=club.rival)
    assert "@player beat @rival 3–1\nForecast" in text_of(card)
