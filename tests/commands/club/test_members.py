"""Asking about a member by their league games, with no sharing step."""

import pytest

from tests.support.chat import answer_to, shown_by, text_of
from tests.support.club import refused


@pytest.fixture
async def played(club):
    """The player is 1–3, the rival 2–1, and each of the others has only the doubles."""
    await club.counted()
    await club.report("loss")
    await club.lost_doubles()
    await club.report("loss", opponent=club.chat.manager)


@pytest.mark.usefixtures("played")
async def test_a_members_games_can_be_named_in_record(chat, club):
    async def shown(command, by=chat.stranger, **options):
        reply = await chat.slash(command, by=by, **options)
        assert not refused(reply), reply.content
        return shown_by(reply)

    rival = club.rival.mention
    for record in (rival, f"club {rival}", f"{rival} club (server)", "@Rival", "＠rival club"):
        assert "2–1" in await shown("rate", record=record), record
    assert "1–3" in await shown("rate", by=chat.player, record="club")
    assert "1–0" in await shown("rate", record=rival, period="today", where="partner=@rival2")
    for command in ("streak", "record show"):
        assert "@rival club" in await shown(command, record=rival)
    assert "@manager" in await shown("matchups", by=chat.player, record="club", rows="opponent")
    assert "@player club" in await shown("compare", a=rival, b=chat.player.mention)

    assert (
        "Choose one player" in (await chat.slash("rate", by=chat.stranger, record="club")).content
    )
    assert refused(await chat.slash("rate", record=chat.stranger.mention))
    assert refused(await chat.slash("record undo", record=rival))
    await chat.slash("record add", by=club.rival, result="50-0")
    await chat.slash("record share", by=club.rival)
    assert "50–0" in await shown("rate", record=rival)
    assert "2–1" in await shown("rate", record=f"{rival} club")
    chat.elsewhere()
    assert refused(await chat.slash("rate", record=f"{rival} club"))


@pytest.mark.usefixtures("played")
async def test_members_are_suggested_by_name(chat, club):
    rivals = {club.rival.mention, club.rival2.mention}
    await chat.restart()  # so that it has to look their names up
    assert set(await chat.suggestions("versus", "a", "RIV")) == rivals
    assert set(await chat.suggestions("rate", "record", "@riv")) == {f"{r} club" for r in rivals}
    assert await chat.suggestions("versus", "b", "@player/part") == [
        f"@player/{club.partner.mention}"
    ]


@pytest.mark.usefixtures("played")
async def test_versus_takes_pairs_of_members_in_any_order(chat, club):
    async def chance(a, b):
        return (await chat.slash("versus", a=a, b=b)).embeds[0].title.split(" is ")[1].split()[0]

    picked = f"{club.rival.mention} {club.rival2.mention}"
    assert await chance(picked, "@player/@partner") == await chance(
        "@rival2 & @rival", "@partner/@player"
    )


@pytest.mark.usefixtures("played")
async def test_a_right_click_shows_the_head_to_head(chat, club):
    async def title(member):
        reply = answer_to(await chat.player.context_menu(chat.channel, "Head to head", member))
        assert reply.ephemeral
        return text_of(reply)

    assert "You are 1–2 against @rival\n@player is " in await title(club.rival)
    assert "not played @partner yet\n@player is " in await title(club.partner)
    assert "not played @stranger yet\nReport" in await title(chat.stranger)
    assert "That is you" in await title(chat.player)
