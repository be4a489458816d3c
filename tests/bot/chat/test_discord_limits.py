"""Walks every command in both languages. The limits are those in Discord's API documentation."""

import re

import pytest
from discord import AppCommandOptionType

from commands.kit import Topic
from commands.registry import all_commands
from core.accounts.model import GameSite
from tests.support.chat import answer_to, buttons_of, text_of
from tests.support.samples import GAMES_CSV

LEGAL_NAME = re.compile(r"[-_\w]{1,32}")
JAPANESE = re.compile("[ぁ-んァ-ヶ一-龠]")
ON_A_MEMBER = 2  # a type of command
LONG = "*_" * 50  # the longest text that an option takes, and it doubles when escaped
DETAILS = ", ".join(f"{n}{LONG[:40]}={LONG[:70]}" for n in range(4))


def wide_table(first="result", second="opponent"):
    """As wide as a record keeps, with long text in every cell, and rows that are skipped."""
    rows = [[first, second, "date", *(f"{n}{LONG}" for n in range(180))]]
    for n in range(40):
        name, result = f"{LONG[:97]}{n}", ["win", "loss", "draw"][n % 3] if n % 10 else LONG
        sides = [result if first == "result" else name, name + "b"]
        rows.append([*sides, "2025-01-13", *[LONG] * 180])
    return "\n".join(map(",".join, rows)).encode()


def crowded(header, cells):
    """Three pages of long names, under long headers."""
    rows = [f"{LONG[:97]}{n},{cells.format(n=n, long=LONG[:96])}" for n in range(25)]
    return f"{LONG}.csv", "\n".join([header, *rows]).encode()


WORST_CASES = {
    "leaderboard": [
        {
            "file": crowded(f"{LONG},wins,losses,draws", "10000000,99999{n},10000000"),
            "draws": "half",
            "export": True,
        },
        {
            "file": crowded("winner,loser", "{long}{n}x"),
            "player": f"{LONG[:97]}1",
            "opponent": f"{LONG[:97]}2",
        },
        {"file": crowded("winner,loser", "{long}{n}x"), "player": LONG[:50]},
        {"file": ("league.csv", wide_table("winner", "loser")), "method": "strength"},
        {"file": crowded("winner,loser", "{long}{n}x"), "method": "form", "export": True},
        {"file": crowded("winner,loser", "{long}{n}x"), "graded": "last 10000", "export": True},
    ],
    "versus": [
        {"a": "10000000-10000000-10000000", "b": "WLD" * 2000, "first_to": 1_000, "side": LONG},
        {"a": "-100000", "b": "100000"},
        {"a": "*" * 6000, "b": "_" * 6000},
        {
            "a": f"{LONG[:97]}1",
            "b": f"{LONG[:97]}2",
            "file": crowded("home,away,result", "{long}{n}x,1-0"),
        },
    ],
    "tournament": [
        {"players": ",".join(f"{LONG[:16]}{n} {1500 + n}" for n in range(200)), "places": 64},
        {
            "players": ",".join(f"{n}{LONG[:90]} 9-{n}-3" for n in range(40)),
            "format": "round_robin",
            "points": "99.99-33.33-0.01",
            "places": 10,
            "what_if": ",".join(f"{n}*>{n + 1}*" for n in range(10, 34, 2)),
        },
        {"file": crowded("home,away,result", "{long}{n}x,1-0"), "format": "knockout"},
    ],
    "learn": [{"answers": "AAAAA"}, {"topic": "predicting", "answers": "HT" * 5}],
    "forecast": [
        *({"question": text, "answer": "33.3333"} for text in (LONG * 3, LONG + LONG[:20])),
        {"number": 2, "result": "yes"},
        {"number": 3, "result": "close"},
        {"export": True},
        {"calibration": True},
    ],
    "rate": [
        {
            "record": "10000000-10000000-10000000",
            "name": LONG,
            "beta": 0.1234567890123456,
            "prior_mean": "0.01234567890123456",
            "level": 51.234567890123456,
            "working": working,
        }
        for working in (False, True)
    ]
    + [{"record": "*" * 6000}],
    "streak": [{"record": "WL" * 2999 + "DL", "more": 10_000, "games": 10_000, "animate": True}],
    "compare": [
        {"a": "10000000-10000000-10000000", "b": "WLD" * 2000, "beta": 0.1234567890123456},
        {"a": f"{LONG} 1 of 10000000", "b": "9999999 of 10000000"},
        {"a": "50.123456789012%", "b": "50.123656789012%"},
    ],
    "matchups": [{"rows": LONG, "columns": LONG}, {"record": "28-0"}],  # and the test below
    "predict": [
        {"record": "WLD" * 2000, "goal": "1-999999999", "points": "999999-0.001", "games": 2_000},
        {"record": "10000000-0-9", "q": "33.333333333%", "games": 10_000, "first_to": 1_000},
    ],
    "baseline": [{"file": (f"{LONG}.csv", wide_table()), "target": "result"}],
    "record add": [
        {"result": "WLD" * 2000, "record": LONG, "opponent": LONG, "side": LONG, "tag": LONG}
        | {"details": DETAILS}
    ]
    * 2,
    "log": [
        {"record": LONG, "goal": "+999999999", "points": "0.001", "games": 2_000},
        {"record": LONG, "details": DETAILS[: DETAILS.index(", 3")], "result": f"win vs {LONG}"},
    ],
    "record undo": [{"record": LONG}],
    "record show": [
        {"record": LONG},
        {"record": LONG, "where": DETAILS, "recap": True},
        {"record": LONG, "where": DETAILS, "period": "last 9,999"},
    ],
    "record import": [
        {"file": (f"{LONG}.csv", wide_table()), "record": LONG},
        {"file": ("league.csv", wide_table("winner", "loser")), "player": f"{LONG[:97]}1"},
        {"file": ("league.csv", wide_table("winner", "loser")), "player": LONG[1:]},
        {"file": ("games.csv", wide_table()), "columns": f"result={LONG * 9}"},
    ],
    "record link": [{}, {"username": LONG}, {"record": LONG, "remove": True}],
    "live start": [{"name": LONG, "record": "10000000-10000000-10000000", "first_to": 1_000}],
    "live show": [{}],
    "live score": [{"result": "draw"}],
    "live cohost": [],
    **{name: [] for name in ("match", "club enter", "club correct", "club void", "club link")},
    "club history": [{"number": 1}],  # the largest are in test_the_largest_matches
    "live end": [{}],
    "live overlay": [{"replace": True}],
    "record export": [{"record": LONG}],
    "record history": [{"record": LONG}, {"record": LONG, "where": DETAILS}, {"where": DETAILS}],
    "record edit": [
        {"record": LONG, "where": f"side={LONG}", "details": DETAILS, "tag": LONG},
        {"number": 1, "record": LONG, "opponent": LONG, "side": LONG, "tag": LONG},
    ],
    "record remove": [{"number": 1, "record": LONG}],
    "record list": [{"page": 100_000}],
    "record create": [{"name": f"{LONG[:98]}{n}", "server": True} for n in range(13)],
    "record rename": [{"record": f"{LONG[:98]}1", "name": LONG[::-1]}],
    "record delete": [{"record": LONG}],
    "record default": [{"record": LONG}],
    "record settings": [{"record": LONG, "beta": 0.1234567890123456, "draws": "half"}],
    "record season": [{"name": f"{LONG[:98]}{n}", "record": LONG} for n in range(13)],
    "record share": [{"record": LONG}],
    "record unshare": [{"record": LONG}],
    "settings": [{"timezone": LONG}],
    "forget": [{}],
    "help": [{"topic": topic.name.lower()} for topic in Topic],
}


def nodes(command):
    yield command
    for child in command.get("options", []) + command.get("choices", []):
        yield from nodes(child)


def in_each_language(node, key):
    return [node[key], node[f"{key}_localizations"]["ja"]]


async def test_the_registered_commands(chat):
    [sync] = [entry.json for entry in chat.env.http_requests if entry.method == "PUT"]
    menus = [command for command in sync if command["type"] == ON_A_MEMBER]
    for menu in menus:
        english, japanese = in_each_language(menu, "name")
        assert max(len(english), len(japanese)) <= 32
        assert JAPANESE.search(japanese)
        sync.remove(menu)
    for command in sync:
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])
        texts = [
            in_each_language(node, key)
            for node in nodes(command)
            for key in ("name", "description")
            if key in node
        ]
        assert sum(max(map(len, versions)) for versions in texts) <= 8000
        for english, japanese in texts:
            assert 1 <= len(english) <= 100
            assert len(japanese) <= 100
            assert "…" not in english  # discord.py's mark for a missing or shortened description
            assert JAPANESE.search(japanese) or english in tuple(GameSite), english

    for parent in [{"options": sync}, *(node for command in sync for node in nodes(command))]:
        options = parent.get("options", [])
        assert len(options) <= 25
        names = [name for option in options for name in in_each_language(option, "name")]
        assert len(set(names)) == len(names)
        assert all(LEGAL_NAME.fullmatch(name) and name == name.lower() for name in names), names
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True)


def pictures(message):
    return [file for file in message.attachments if file.filename.endswith((".png", ".gif"))]


def assert_within_limits(message):
    assert len(message.content) <= 2000
    for embed in message.embeds:
        assert len(embed) <= 6000
        assert len(embed.title) <= 256
        assert len(embed.description or "") <= 4096
        assert len(embed.footer.text or "") <= 2048
        assert len(embed.fields) <= 25
        assert all(len(field.name) <= 256 and len(field.value) <= 1024 for field in embed.fields)
    assert all(0 < len(picture.description) <= 1024 for picture in pictures(message))
    assert all(attachment.size <= 10 * 2**20 for attachment in message.attachments)
    custom_ids = [button["custom_id"] for button in buttons_of(message)]
    assert len(set(custom_ids)) == len(custom_ids)
    assert all(len(custom_id) <= 100 for custom_id in custom_ids)
    for component in buttons_of(message):
        assert len(component.get("label", "")) <= 80
        choices = component.get("options", [])
        assert len(choices) <= 25
        assert all(len(choice[key]) <= 100 for choice in choices for key in ("label", "value"))


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_every_reply(chat, locale, caplog):
    chat.speak(locale)
    for command in all_commands():
        for options in [*command.examples, *WORST_CASES[command.name]]:
            if isinstance(options.get("file"), str):
                options = options | {"file": (options["file"], GAMES_CSV)}
            members = (one.name for one in command.options if one.type is AppCommandOptionType.user)
            options = options | {name: chat.stranger for name in members if name in options}
            message = answer_to(await chat.player.slash(chat.channel, command.name, **options))
            assert_within_limits(message)
            spoken = [text_of(message), *(file.description for file in pictures(message))]
            if details := await chat.details(message):
                assert_within_limits(details)
                assert details.embeds, (command.name, details.content)
                spoken.append(text_of(details))
            for text in spoken:
                assert not re.search(r"[{}]", text)
                assert bool(JAPANESE.search(text)) == (locale == "ja")
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_the_largest_matchup_map(chat, locale):
    headers = [f"{n}{LONG[:90]}" for n in range(2)]
    rows = [
        f"{n % 17}{LONG},{n % 33}{LONG},{['win', 'loss', 'draw'][n % 7 % 3]}" for n in range(561)
    ]
    table = "\n".join([",".join([*headers, "result"]), *rows]).encode()
    preview = await chat.slash("record import", file=("games.csv", table), record=LONG)
    await chat.press(preview, buttons_of(preview)[0]["label"])
    details = ", ".join(f"{header}=1{LONG}" for header in headers)
    await chat.slash("record add", result="9000000-9000000-9000000", record=LONG, details=details)
    chat.speak(locale)
    asked = {"record": LONG, "rows": headers[0], "columns": headers[1]}
    message = await chat.slash("matchups", **asked, where=f"{headers[0]}!=2{LONG}")
    assert pictures(message)
    assert_within_limits(message)
    await chat.slash("record share", record=asked.pop("record", "main"))
    message = await chat.slash("matchups", **asked, where=f"{headers[0]}!=2{LONG}", server=True)
    assert pictures(message)
    assert_within_limits(message)
    assert_within_limits(await chat.details(message))


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_the_largest_matches(chat, locale):
    async def check(command, **options):
        message = await chat.slash(command, by=chat.manager, **options)
        assert message.embeds, message.content
        for part in filter(None, [message, await chat.details(message)]):
            assert_within_limits(part)

    chat.speak(locale)
    await check("record create", name=LONG, server=True, league=True)
    seats = "player", "opponent", "partner", "opponent2"
    for number in range(9):
        names = {seat: f"{LONG[:97]}{number}{n}" for n, seat in enumerate(seats)}
        await check("club enter", **names, result="win", score="999999999.25-999999998.75 " * 7)
    for day in range(1, 8):
        await check(
            "club correct", number=9, date=f"2025-03-0{day}", score=f"1{day}-999 99-9 " * 7 + "1-0"
        )
    await check("club link", name=names["player"], member=chat.stranger)
    await check("club void", reporter=chat.manager)
    await check("record add", record=LONG, result="W", player=chat.player.mention, opponent=LONG)
    await check("club history")
    await check("club history", number=9)
    await check("leaderboard", method="form")
