"""A league is imported as the server's, and its names are linked in one panel."""

from itertools import pairwise

import pytest

from tests.support.chat import answer_to, says, text_of
from tests.support.club import labels_of, pinged, refused

NAMES = "Aki", "Ben", "Cleo", "Dee", "Eve", "Finn", "Anonymous 1"
ROWS = (f"{one},{other}" for one, other in pairwise(NAMES))
FILE = "old.csv", "\n".join(["winner,loser", *ROWS]).encode()


async def imported(chat):
    preview = await chat.slash("record import", by=chat.manager, file=FILE)
    return await chat.press(preview, "Import as this server's", by=chat.manager)


async def link(chat, panel, label, **members):
    form = await chat.manager.click(panel, label=label)
    answers = {name: [member] for name, member in members.items()}
    return await chat.submit(form, answers, by=chat.manager)


@pytest.mark.each_database
async def test_a_table_becomes_the_ladder_and_its_names_members(chat, club):
    panel = await chat.press(await imported(chat), "Link names", by=chat.manager)
    assert labels_of(panel) == ["Aki, Ben, Cleo, Dee, Eve", "Finn"]
    posted = await link(chat, panel, labels_of(panel)[0], Aki=chat.player, Cleo=club.rival)
    says(posted, "Aki → @player", "Cleo → @rival")
    assert (posted.ephemeral, pinged(chat)) == (False, [chat.player.id, club.rival.id])
    assert labels_of(panel) == ["Ben, Dee, Eve, Finn"]
    says(await club.manage("enter", player="Aki", opponent="Ben", result="win"), "old · match 1")
    assert (await club.teams())[-1] == ([chat.player.mention], ["Ben"])
    await chat.slash("record undo", by=chat.manager, record="old")
    assert labels_of(await club.manage("link")) == ["Ben, Cleo, Dee, Eve, Finn"]


async def test_a_form_links_all_of_its_names_or_none(chat, club):
    await imported(chat)
    panel, before = await club.manage("link"), await club.teams()
    first = labels_of(panel)[0]
    twice = await link(chat, panel, first, Aki=chat.player, Ben=chat.player)
    assert "in a game together" in twice.content
    bot = chat.guild.add_member(chat.env.create_user("robot", bot=True))
    await link(chat, panel, first, Aki=bot)
    assert await club.teams() == before
    form = await chat.manager.click(panel, label="Finn")
    await club.link("Finn", club.rival)
    assert (
        "have changed" in (await chat.submit(form, {"Finn": [chat.player]}, chat.manager)).content
    )
    assert refused(answer_to(await chat.manager.click(panel, label="Finn")))
    assert refused(await chat.slash("club link"))
    assert "needs both" in (await club.manage("link", name="Aki")).content


async def test_only_manage_server_may_make_it_the_servers(chat, club):
    own = await chat.slash("record import", file=FILE)
    assert "Import as this server's" not in labels_of(own)
    assert "Manage Server" in text_of(own)
    preview = await chat.slash("record import", by=chat.manager, file=FILE, private=False)
    assert "Manage Server" in (await chat.press(preview, "Import as this server's")).content
    await chat.press(preview, "Import as my own", by=chat.manager)
    assert await club.read(lambda store: store.ladders.all()) == []


async def test_it_does_not_take_the_place_of_a_ladder_unasked(chat, club):
    await club.report("loss")
    saved = await imported(chat)
    assert len(await club.games()) == 1
    await chat.press(saved, "Make it the server's default", by=chat.manager)
    assert len(await club.games()) == 6


async def test_a_linked_name_finds_its_member_on_the_ladder(chat, club):
    await club.manage("enter", player="Aki", opponent="Ben", result="win")
    await club.link("Aki", club.rival)
    says(await chat.slash("leaderboard", player="aki", opponent="Ben"), "@rival is", "to beat")
    says(await club.staff("history"), "@rival beat Ben · ")  # a mention leaves room for the date

    exported = await (await club.staff("export")).attachments[0].read()
    preview = await club.staff("import", file=("club.csv", exported.replace(b",win,", b",loss,")))
    assert labels_of(preview).count("Cancel") <= 1
