import gc
import json
import os
import socket
import time
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from types import SimpleNamespace

import pytest
import simcord
from hypothesis import settings

from bot.backend import PooledBackend
from bot.chat import keeper
from bot.chat.client import Bot
from bot.settings import LONGEST_WEB_URL
from bot.terminal.main import run_command_line
from bot.workers import Workers
from core import clock
from core.live.links import Site
from core.store import engines
from core.store.database import Database
from tests.support.chat import Chat, raw_ids
from tests.support.databases import created_by_copying, empty_database
from tests.support.discord_spec import refusals
from tests.support.game_sites import SITE_SETTINGS, game_sites
from tests.support.stand_in import StandIn

# Tests run side by side, where the idle threads of numpy's BLAS would spin on each other's cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        metavar="URL",
        help="also test on this server, in databases made for the purpose",
    )


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("each_database"):
        kinds = ["sqlite"]
        if metafunc.config.getoption("--postgres"):
            kinds.append(pytest.param("postgres", marks=pytest.mark.postgres))
        metafunc.parametrize("database_url", kinds, indirect=True)


def pytest_collection_finish():
    """Otherwise a seventh of the run goes on searching the imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def postgres_url(request):
    server = request.config.getoption("--postgres")
    if not server:
        pytest.skip("it needs --postgres")
    with empty_database(server) as url:
        yield url


@pytest.fixture(scope="session")
def deaf_address():
    """A port of our own, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def database_url(request, tmp_path, monkeypatch, deaf_address):
    """Keep every test away from the developer's token, `.env` and records, and from game sites."""
    for name in list(os.environ):
        if name.upper().startswith(("SHORITSU_", "DISCORD_")):
            monkeypatch.delenv(name)
    for name in SITE_SETTINGS:
        monkeypatch.setenv(name, deaf_address)
    url = f"sqlite:///{tmp_path / 'test.db'}"
    if getattr(request, "param", None) == "postgres":
        url = request.getfixturevalue("postgres_url")
    monkeypatch.setenv("SHORITSU_DATABASE_URL", url)
    monkeypatch.chdir(tmp_path)
    return url


@pytest.fixture(scope="session")
def new_sqlite_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "new.db"
    Database(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def database(database_url, new_sqlite_file):
    with created_by_copying(new_sqlite_file), closing(Database(database_url)) as opened:
        yield opened


@pytest.fixture
def sites(database_url, monkeypatch):  # noqa: ARG001  (which must clear the settings first)
    with game_sites(monkeypatch) as stand_ins:
        yield stand_ins


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class Terminal:
    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *words):
        try:
            status = run_command_line([str(word) for word in words])
        except SystemExit as stop:  # --help and --version
            status = stop.code
        return Outcome(status, *self._capsys.readouterr())

    def text(self, *words):
        outcome = self.run(*words)
        assert outcome.status == 0, outcome.err
        return outcome.out

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def refusal(self, *words):
        outcome = self.run(*words)
        assert (outcome.status, outcome.out) == (2, "")
        return outcome.err


@pytest.fixture
def terminal(capsys, new_sqlite_file, monkeypatch):
    """Its commands share an engine, since compiling their SQL afresh would be most of a test."""
    monkeypatch.setattr(engines, "create_engines", cache(engines.create_engines))
    with created_by_copying(new_sqlite_file):
        yield Terminal(capsys)


@pytest.fixture(scope="session")
def workers():
    with closing(Workers(1)) as pool:
        yield pool


@pytest.fixture
async def chat(database, workers, monkeypatch):
    await workers.warm_up()
    monkeypatch.setattr(keeper, "REST_SECONDS", 0)
    with closing(PooledBackend(database, workers, workers)) as backend:
        site = Site("https://shoritsu.example/".ljust(LONGEST_WEB_URL, "x"))
        env = simcord.Env(Bot(backend, site=site), shard_count=1, settle_timeout=60)
        # By default it naps for 50 ms at a time while it waits for the bot to finish.
        monkeypatch.setattr(env, "_settle_internal", partial(env._settle_internal, idle=0.003))
        await env.start()
        chat = Chat(env, backend, monkeypatch)
        yield chat
        await env.shutdown()
        assert [type(error) for error in env.errors] == chat.expected_errors
        assert not refusals(chat.requests)
        assert not raw_ids([body for *_, body in chat.requests])


@pytest.fixture
def wait(chat, monkeypatch):
    """Lets days pass, with a round of upkeep on either side."""
    passed, real = 0, time.time

    async def wait(days):
        nonlocal passed
        await chat.env.bot.upkeep.do_a_round()
        passed += days * 86_400
        await chat.env.bot.upkeep.do_a_round()

    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: real() + passed))
    return wait


@pytest.fixture
async def discord(database_url, monkeypatch):  # noqa: ARG001  (which must clear the settings first)
    monkeypatch.setenv("SHORITSU_WORKERS", "1")
    async with StandIn().serving() as stand_in:
        stand_in.api.enforces_deadline = False  # a slow machine must not fail a test
        yield stand_in
        assert not stand_in.api.placeholders_filled
        assert not refusals(stand_in.api.requests)
