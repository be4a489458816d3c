"""A server's tournament, played through the bot as its members would."""

from itertools import combinations

import pytest

from bot.chat.context import unprompted_context
from commands.kit.reply import Call, KeptMessage
from commands.loading.cups import running_odds
from core.models import Caller
from core.tournaments import model
from tests.bot.chat.test_discord_limits import LONG, assert_within_limits
from tests.support.chat import menus_of, says, shown_by, text_of
from tests.support.club import Club, is_on_disk, labels_of, pinged, refused

pytestmark = pytest.mark.slow


class Organiser(Club):
    async def start(self, players="Aki, Ben, Cy, Di", **options):
        odds = await self.chat.slash("tournament", players=players, **options)
        return await self.chat.press(odds, labels_of(odds)[0], by=self.chat.manager)

    async def beat(self, winner, loser, result="win", **options):
        card = await self.manage("enter", player=winner, opponent=loser, result=result, **options)
        if "Rematch" in labels_of(card):
            await self.chat.press(card, "Rematch", by=self.chat.manager)

    async def panel(self, card):
        return await self.chat.press(card, labels_of(card)[0], by=self.chat.manager)

    async def rule(self, card, label, undoing=False):
        panel = await self.panel(card)
        [(at, value), *_] = (
            (at, option["value"])
            for at, one in enumerate(menus_of(panel))
            for option in one["options"]
            if option["label"] == label and (one["placeholder"] == "Undo…") == undoing
        )
        await self.chat.manager.select(panel, [value], custom_id=menus_of(panel)[at]["custom_id"])

    async def undo(self, card, label):
        return await self.rule(card, label, undoing=True)

    async def odds(self):
        kept = KeptMessage(0, Call("", (), "en"), Caller(0, server_id=self.chat.guild.id))
        return await running_odds(unprompted_context(self.chat.backend, kept))


@pytest.fixture
def club(chat):
    return Organiser(chat)


@pytest.mark.each_database
async def test_members_join_are_seeded_and_play_a_cup_across_a_restart(chat, club):
    for _ in range(3):
        await club.beat(club.rival.mention, chat.player.mention)
    card = await chat.slash("tournament", by=chat.manager, join=True)
    says(await chat.press(card, "Start", by=chat.manager), "at least two")
    for member in (chat.player, chat.player, chat.stranger, club.partner, club.rival):
        await chat.press(card, "Join", by=member)
    await chat.press(card, "Leave", by=chat.stranger)
    says(card, "3 entered: @player, @partner, @rival")
    says(await chat.press(card, "Start"), "Only a manager")
    assert await club.odds() is None
    await chat.press(card, "Start", by=chat.manager)
    says(card, "@rival is", "To play: @partner vs @player")
    says(await club.panel(card), "@rival has a bye")

    claim = await club.report("win", opponent=club.partner)
    says(card, "To play: @partner vs @player")
    await chat.restart()
    await chat.press(claim, "Confirm", by=club.partner)
    says(card, "To play: @rival vs @player", "Out of the running: @partner")
    says(await chat.slash("tournament", by=chat.stranger), "To play: @rival vs @player")
    await club.counted()
    says(card, "@player has won the tournament", "Final: @player beat @rival")
    assert "How the title odds moved. @player began at" in shown_by(card)
    assert ((await club.odds()).title.tolist(), len(await club.games())) == ([0, 0, 1], 5)

    ending = shown_by(card)
    await club.beat(club.rival.mention, chat.player.mention)
    assert shown_by(card) == ending
    says(await club.start(), "To play: Aki vs Ben, Cy vs Di")
    assert shown_by(card) == ending


async def test_starting_keeps_the_odds_and_needs_a_manager(chat, club):
    odds = await chat.slash("tournament", players="Aki 1900, Ben 1500")
    says(await chat.press(odds, "Start"), "Only a manager")
    assert await club.read(lambda store: store.ladders.all()) == []
    card = await chat.press(odds, "Start", by=chat.manager)
    assert (await club.odds()).title[0] == pytest.approx(10 / 11, abs=0.005)  # Elo, 400 apart
    says(await chat.press(odds, "Start", by=chat.manager), "has a tournament under way")
    assert not menus_of(await chat.press(card, "Fixtures and forfeits"))
    says(await chat.slash("tournament", what_if="Ben>Aki"), "Ben has won")
    chat.elsewhere()
    assert refused(await chat.press(card, "Fixtures and forfeits", by=chat.manager))
    says(await chat.slash("tournament"), "I don't know who")


async def test_a_correction_or_a_void_flows_through_a_bracket(chat, club):
    card = await club.start()
    for pair in ("Ben", "Cy"), ("Aki", "Ben"), ("Cy", "Di"), ("Aki", "Cy"):
        await club.beat(*pair)
    says(card, "Aki has won")
    await club.manage("correct", number=2, result="loss")
    says(card, "To play: Ben vs Cy", "no part of it: match 4, 1")  # their friendly is no final
    await club.rule(card, "Match 1 is their fixture: Ben vs Cy")
    says(card, "Ben has won")
    await club.undo(card, "Match 1 is their fixture: Ben vs Cy")
    await club.manage("correct", number=2, result="win")
    says(card, "Aki has won")
    question = await club.manage("void", reporter=chat.manager)
    await chat.press(question, labels_of(question)[0], by=chat.manager)
    says(card, "To play: Aki vs Ben, Cy vs Di")
    asked = await club.staff("undo")
    if "Cancel" in labels_of(asked):
        await chat.press(asked, labels_of(asked)[0], by=chat.manager)
    says(card, "Aki has won")


@pytest.mark.each_database
async def test_forfeits_and_withdrawals_score_unrated_and_can_be_undone(chat, club):
    card = await club.start(f"{chat.player.mention}, Ben, Cy, Di")
    stale = await club.panel(card)
    await club.rule(card, "@player forfeits to Ben")
    assert chat.player.id in pinged(chat)
    await chat.pick(stale, "Cy forfeits to Di", by=chat.manager)
    says(stale, "Nothing was done")
    await club.rule(card, "Di withdraws")
    await club.beat("Di", "Cy")  # a friendly, since Di has left
    says(card, "To play: Ben vs Cy")
    says(await club.panel(card), "Ben beat @player by forfeit", "Cy beat Di, who withdrew")
    await club.undo(card, "Di withdraws")
    says(card, "To play: Ben vs Di")
    await club.rule(card, "Ben and Di both forfeit")
    says(card, "Nobody won")
    assert len(await club.games()) == 1


async def test_one_of_two_like_forfeits_is_undone(club):
    card = await club.start("Aki, Ben", format="double_round_robin")
    for _ in range(2):
        await club.rule(card, "Aki forfeits to Ben")
    says(card, "1. Ben: Points 2")
    await club.undo(card, "Aki forfeits to Ben")
    assert [row.points for row in (await club.odds()).standings] == [1, 0]


async def test_a_round_robin_names_the_tie_break_that_decided_it(chat, club):
    card = await club.start(format="round_robin", points="3-1-0")
    await club.beat("Aki", "Ben")
    await club.rule(card, "Match 1 is only a friendly: Aki vs Ben")
    for pair in "Ben Aki", "Aki Ben", "Aki Cy", "Aki Di", "Cy Ben", "Ben Di":
        await club.beat(*pair.split())
    says(card, "no part of it: match 3, 1")
    await club.beat("Cy", "Di", "draw")
    says(
        card,
        "Ben has won",
        "1. Ben: Points 6 · 2–1 · tie-break: head-to-head points 3",
        "2. Aki: Points 6 · 2–1 · tie-break: head-to-head points 0",
        "3. Cy: Points 4",
    )
    assert "in order: head-to-head points, number of wins" in await chat.whole_text(card)


async def test_a_level_ending_is_shared(club):
    card = await club.start("Aki, Ben", format="round_robin")
    await club.beat("Aki", "Ben", "draw")
    says(card, "First place is shared: Aki, Ben")
    assert card.attachments


async def test_pairs_play_a_series_in_either_order(club):
    says(await club.start("Aki/Ben, Cy"), "A pair can't play one person")
    card = await club.start("Aki/Ben, Cy & Di", first_to=2)
    await club.beat("Aki", "Cy")
    for result in ("win", "draw", "loss"):
        await club.beat("ben", "Di", result, partner="Aki", opponent2="Cy")
    says(card, "To play: Aki/Ben vs Cy/Di (1–1)")
    await club.beat("Cy", "Aki", partner="Di", opponent2="Ben")
    says(card, "Final: Cy/Di beat Aki/Ben (2–1)")


@pytest.mark.each_database
async def test_a_link_cannot_enter_a_member_twice(chat, club):
    await club.beat("Aki", "Ben")
    card = await club.start(f"Aki, Ben, {chat.player.mention}")
    says(await club.link("Aki", chat.player), "are both in the tournament")
    says(card, "Aki")


@pytest.mark.each_database
async def test_a_linked_guest_keeps_their_place(chat, club):
    card = await club.start()
    await club.beat("Aki", "Ben")
    await club.link("Aki", chat.player)
    says(card, "@player is", "Out of the running: Ben")
    asked = await club.staff("undo")
    if "Cancel" in labels_of(asked):
        await chat.press(asked, labels_of(asked)[0], by=chat.manager)
    says(card, "Aki is", "Out of the running: Ben")


@pytest.mark.each_database
async def test_forgotten_entrants_stay_apart_and_anonymous(chat, club):
    async def forget(member):
        await chat.press(await chat.slash("forget", by=member), "Erase everything", by=member)

    card = await chat.slash("tournament", by=chat.manager, join=True, players="Aki, Ben")
    for member in (chat.player, club.rival, club.partner):
        await chat.press(card, "Join", by=member)
    await forget(club.partner)
    says(card, "4 entered")
    await chat.press(card, "Start", by=chat.manager)
    await club.beat(chat.player.mention, "Ben")
    for member in (chat.player, club.rival):
        await forget(member)
    says(card, "To play: Aki vs Anonymous 2", "Out of the running: Ben")
    assert not any(is_on_disk(one.id) for one in (chat.player, club.rival, club.partner))


async def test_it_can_be_posted_again_called_off_or_deleted_with_its_league(chat, club):
    first = await club.start()
    second = await chat.press(await club.panel(first), "Post it here", by=chat.manager)
    says(first, "no longer updated here")
    await club.beat("Aki", "Ben")
    says(second, "Out of the running: Ben")
    question = await chat.press(await club.panel(second), "Call it off", by=chat.manager)
    await chat.press(question, "Call it off", by=chat.manager)
    says(second, "no longer updated here")
    assert (await club.odds(), len(await club.games())) == (None, 1)

    third = await club.start()
    question = await club.staff("delete")
    await chat.press(question, labels_of(question)[0], by=chat.manager)
    says(third, "no longer updated here")


async def test_what_cannot_be_held_is_refused(chat, monkeypatch):
    for options, cause in [
        ({"private": True}, "posts a new tournament"),
        ({"players": "Aki, aki"}, "Both names mean"),
        ({"players": "@nobody"}, "is not one member"),
        ({"format": "swiss"}, "not supported"),
    ]:
        says(await chat.slash("tournament", by=chat.manager, join=True, **options), cause)
    says(await chat.slash("tournament", join=True), "Only a manager")
    card = await chat.slash("tournament", by=chat.manager, join=True, players="Aki, Ben")
    monkeypatch.setattr(model, "MAX_ENTRANTS", 2)
    says(await chat.press(card, "Join"), "is full")
    assert "@player" not in text_of(card)


@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_the_largest_fits_discord(chat, club, locale):
    chat.speak(locale)
    names = [f"{n}a{LONG[:40]}" for n in range(10, 50)]
    card = await club.start(",".join(names), format="round_robin", points="99.99-33.33-0.01")
    for pair in combinations(names[:3], 2):
        await club.beat(*pair)
    for message in (card, await chat.details(card), await club.panel(card)):
        assert_within_limits(message)
