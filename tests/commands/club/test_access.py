"""Tries each button and each manager's command as everyone who might."""

import pytest

from tests.support.chat import text_of
from tests.support.club import labels_of, refused

ROLES = "reporter", "partner", "opponent", "opponent2", "stranger", "manager", "elsewhere"
OPPONENTS = {"opponent", "opponent2", "manager"}
BUTTONS = {
    ("pending", "Confirm"): (OPPONENTS, "counted"),
    ("pending", "Dispute"): ({*OPPONENTS, "partner"}, "disputed"),
    ("pending", "Withdraw"): ({"reporter"}, "withdrawn"),
    ("disputed", "Confirm"): ({"opponent", "manager"}, "counted"),
    ("disputed", "Void"): ({"manager"}, "void"),
    ("disputed", "Withdraw"): ({"reporter"}, "withdrawn"),
    ("asking", "Same game"): ({"reporter"}, "merged"),
    ("asking", "Rematch"): ({"reporter"}, "pending"),
}


def member_for(club, role):
    """From another server, it is a manager who presses."""
    chat = club.chat
    if role == "elsewhere":
        chat.elsewhere()
    members = chat.player, club.partner, club.rival, club.rival2, chat.stranger, *[chat.manager] * 2
    return members[ROLES.index(role)]


async def a_match(club, state):
    if state == "asking":
        others = {"partner": club.rival2, "opponent": club.partner, "opponent2": club.chat.player}
        await club.report(by=club.rival, **others)
    card = await club.doubles()
    if state == "disputed":
        await club.chat.press(card, "Dispute", by=club.rival)
    assert {label for its, label in BUTTONS if its == state} == set(labels_of(card)) - {"Details"}
    return card, int(card.embeds[0].author.name.split()[-1])


@pytest.mark.slow
@pytest.mark.parametrize(("state", "label"), BUTTONS)
async def test_each_button(chat, club, state, label):
    allowed, outcome = BUTTONS[state, label]
    _, number = await a_match(club, state)
    for role in sorted(ROLES, key=allowed.__contains__):
        if await club.state(number) != state:
            _, number = await a_match(club, state)
        copy = await chat.slash("club history", number=number, private=False)
        answer = await chat.press(copy, label, by=member_for(club, role))
        chat.overrides.clear()
        assert refused(answer) == (role not in allowed), role
        assert await club.state(number) == (outcome if role in allowed else state), role


async def test_each_managers_command(chat, club):
    await club.lost_doubles()
    await club.manage("enter", player="Aki", opponent="Ben", result="win")
    question = await club.manage("link", name="Aki", member=chat.stranger, private=False)
    before = await club.games()
    for role in (role for role in ROLES if role != "manager"):
        member = member_for(club, role)
        for command, options in {
            "club void": {"number": 1},
            "club correct": {"number": 1, "result": "win"},
            "club enter": {
                "player": member.mention,
                "opponent": "Aki",
                "result": "loss",
                "record": "club",
            },
            "club link": {"name": "Aki", "member": member},
            "record default": {"record": "club"},
            "record delete": {"record": "club"},  # the first to report does not own the league
        }.items():
            assert refused(await chat.slash(command, by=member, **options)), (role, command)
        assert refused(await chat.press(question, "Link them", by=member)), role
    assert refused(await chat.slash("club history", number=1))
    assert await chat.suggestions("club link", "name") == []
    assert await club.games() == before


async def test_only_this_servers_own_leagues_take_matches(chat, club):
    """Not a member's own league, even once it is shared, and not another server's."""

    async def all_refuse(record):
        for command, options in {
            "match": {"opponent": club.rival, "result": "loss"},
            "club enter": {"player": "Aki", "opponent": "Ben", "result": "win"},
            "club link": {"name": "Aki", "member": club.rival},
            "club history": {},
            "club void": {"reporter": chat.manager},
            "leaderboard": {"pin": True},
        }.items():
            reply = await chat.slash(command, by=chat.manager, record=record, **options)
            assert refused(reply), (record, command)

    await club.manage("enter", player="Aki", opponent="Ben", result="win")
    await chat.slash("record create", name="mine", league=True)
    await chat.slash("record add", record="mine", result="W", player="Aki", opponent="Ben")
    await all_refuse("mine (@player)")
    await chat.slash("record share", record="mine")
    await all_refuse("mine (@player)")
    assert "Self-reported" in text_of(await chat.slash("leaderboard", record="mine"))
    pinned = await chat.slash("leaderboard", by=chat.manager, pin=True)
    chat.elsewhere()
    await all_refuse("club")
    assert refused(await chat.press(pinned, "My place", by=chat.manager))
    assert "Aki" not in text_of(await chat.press(pinned, "Details", by=chat.manager))
