"""`shoritsu doctor`, against the stand-in for Discord and servers on loopback."""

import asyncio
import json
import os
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from discord.http import Route

from bot.terminal.main import run_command_line
from core.plots import lettering
from tests.support.databases import FORMATS, restore
from tests.support.stand_in.api import TOKEN
from tests.support.stand_in.gateway import APPLICATION_ID


@pytest.fixture
def doctor(discord, monkeypatch, capsys):
    monkeypatch.setattr(Route, "BASE", discord.url)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    async def run(*flags, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        before, sent = files(), len(discord.api.requests)
        status = await asyncio.to_thread(run_command_line, ["doctor", *flags])
        out, err = capsys.readouterr()
        assert files() == before
        assert {method for method, *_ in discord.api.requests[sent:]} <= {"GET"}
        assert os.environ.get("DISCORD_TOKEN", TOKEN) not in out + err
        return status, out

    return run


@pytest.fixture
def failures(doctor):
    async def run(**settings):
        status, out = await doctor("--json", **settings)
        checks = json.loads(out)["checks"].items()
        failed = {name: " ".join(one["lines"]) for name, one in checks if one["state"] == "failed"}
        assert status == (2 if failed else 0)
        return failed

    return run


def files():
    """Less SQLite's shared memory, in which each reader notes itself."""
    found = (one for one in Path().rglob("*") if not one.name.endswith("-shm"))
    return {one: one.is_file() and one.read_bytes() for one in found}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def test_a_first_run_passes_and_says_what_comes_next(doctor):
    Path(".env").write_text("SHORITSU_WEBPORT=1\n")  # noqa: ASYNC240
    status, out = await doctor(SHORITSU_DATABASE_URL="sqlite:///new/folder/a.db")
    assert (status, out.count(": OK")) == (0, 7)
    for part in ("SHORITSU_WEBPORT is ignored", "will be made", "none yet", APPLICATION_ID):
        assert part in out
    assert "起動できます" in (await doctor("--lang", "ja"))[1]


async def test_a_bad_setting_leaves_unchecked_what_depends_on_it(doctor, discord):
    status, out = await doctor(SHORITSU_WORKERS="many")
    assert (status, out.count("not checked"), discord.api.requests) == (2, 5, [])
    assert "SHORITSU_WORKERS can't be" in out


async def test_a_token_that_is_missing_wrong_or_cannot_be_tried(
    failures, monkeypatch, deaf_address
):
    for token in ("wrong.secret", "ここにトークン"):
        assert "Reset Token" in (await failures(DISCORD_TOKEN=token))["token"]
    monkeypatch.setattr(Route, "BASE", deaf_address)
    assert "network" in (await failures(DISCORD_TOKEN=TOKEN))["token"]
    monkeypatch.delenv("DISCORD_TOKEN")
    assert "is not set" in (await failures())["token"]


@pytest.mark.parametrize(
    ("portal", "check", "fix"),
    [
        ({"integration_types_config": {"0": {}}}, "install_links", "Tick both"),
        ({"bot_require_code_grant": True}, "install_links", "Code Grant"),
        ({"interactions_endpoint_url": "https://a.example"}, "commands", "Clear Interactions"),
    ],
)
async def test_the_portals_settings(failures, discord, portal, check, fix):
    discord.api.portal |= portal
    [(name, text)] = (await failures()).items()
    assert name == check
    assert fix in text


@pytest.mark.slow
async def test_beside_a_running_bot_and_after_another_release(failures, discord):
    port = free_port()
    async with discord.bot(SHORITSU_WEB_PORT=str(port)):
        await discord.slash(1, "help")
        assert await failures(SHORITSU_WEB_PORT=port) == {}
    [record] = [one for one in discord.api.commands if one["name"] == "record"]
    record["options"][0]["options"].pop()
    assert "“record add”" in (await failures())["commands"]


async def test_an_old_database_is_not_migrated_and_a_newer_one_is_refused(doctor, failures):
    url = restore(FORMATS[0], "old.db")
    with closing(sqlite3.connect("old.db")) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    assert "will be migrated" in (await doctor(SHORITSU_DATABASE_URL=url))[1]
    with closing(sqlite3.connect("old.db", isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        assert "Upgrade Shoritsu" in (await failures())["database"]  # which only its log says


@pytest.mark.parametrize(
    "url", ["sqlite:///notes.txt", "sqlite:///notes.txt/a.db", "sqlite://", "mysql://a:hunter2@b/c"]
)
async def test_a_database_that_cannot_be_used(failures, url):
    Path("notes.txt").write_text("Not a database. " * 20)  # noqa: ASYNC240
    problem = (await failures(SHORITSU_DATABASE_URL=url))["database"]
    assert "SHORITSU_DATABASE_URL" in problem
    assert "hunter2" not in problem


@pytest.mark.each_database
async def test_an_empty_database_stays_empty(doctor):
    for _ in range(2):
        assert "will be made" in (await doctor())[1]


async def test_a_lost_font(failures, monkeypatch):
    monkeypatch.setattr(lettering, "_has_glyph", str.isascii)
    assert "matplotlib-fontja" in (await failures())["fonts"]


async def test_the_web_address_must_lead_to_a_port_that_is_ours(failures, deaf_address):
    assert await failures(SHORITSU_WEB_PORT=free_port()) == {}
    assert "does not lead" in (await failures(SHORITSU_WEB_URL=deaf_address))["web_address"]
    taken = await failures(SHORITSU_WEB_URL="", SHORITSU_WEB_PORT=deaf_address.rpartition(":")[2])
    assert "could not listen" in taken["web_address"]
