"""Saves phone-width channel screenshots of every kind of reply, in each language.

`python -m tests.support.screenshots [SCENE ...]` writes them to `screenshots/`. It needs the
`screenshots` extra, `chromium` on the PATH and a Japanese system font. The channel is simcord's.
"""

import asyncio
import shutil
import sys
import tempfile
from contextlib import closing
from functools import partialmethod
from inspect import isasyncgenfunction
from pathlib import Path

import pytest
import simcord
from playwright.async_api import BrowserType

from bot.backend import PooledBackend
from bot.chat import keeper
from bot.chat.client import Bot
from bot.chat.context import unprompted_context
from bot.workers import Workers
from commands.kit import language_for
from commands.kit.reply import Call, KeptMessage
from commands.loading.cups import running_odds
from core.models import Caller
from core.store.database import Database
from tests.support.chat import Chat, answer_to, buttons_of, menus_of
from tests.support.drifting import season
from tests.support.evening import log_an_evening
from tests.support.invented import ladder
from tests.support.rated import rated, rated_day
from tests.support.samples import GAMES_CSV
from tests.support.season import ClubSeason

PHONE = (420, 1100)
SIDES = b"side,result\n" + b"first,win\nsecond,loss\n" * 40 + b"first,loss\nsecond,win\n" * 9
CHANCES = "model.csv", b"model,result\n" + b"0.8,W\n0.7,W\n0.6,L\n0.4,W\n0.3,L\n0.2,L\n0.5,D\n" * 30
STANDINGS = b"team,wins,losses\nRooks,70,30\nPawns,1,0\nKnights,24,22\nBishops,9,21"
LEAGUE = ("league.csv", season(14, 120, seed=0, home=0.3, drawn=0.1).csv)


async def an_evening(chat):
    _ = language_for(chat.overrides["locale"])
    card = await chat.slash("live start", name=_("Fujii"), wins=28, losses=0, first_to=4)
    for result, guesses in [("Win", "WWL"), ("Loss", "WLW"), ("Win", "WWL"), (None, "WWL")]:
        for member, guess in zip((chat.player, chat.stranger, chat.manager), guesses, strict=True):
            await member.click(card, label=_("Guess win" if guess == "W" else "Guess loss"))
        if result:
            await chat.player.click(card, label=_(result))
    return card


async def a_season(chat):
    return await chat.slash("matchups", record=await _import_a_ladder(chat, "ranked", "ランク戦"))


async def the_best_deck(chat):
    record = await _import_a_ladder(chat, "June", "6月")
    by = language_for(chat.overrides["locale"])("opponent deck")
    return answer_to(await chat.player.slash(chat.channel, "compare", a=record, by=by))


async def _import_a_ladder(chat, english, japanese):
    code = chat.overrides["locale"][:2]
    record = {"en": english, "ja": japanese}[code]
    preview = await chat.slash("record import", file=("log.csv", ladder(code)), record=record)
    await chat.press(preview, buttons_of(preview)[0]["label"])
    return record


async def a_forecast(chat):
    names = {"en": ("Aki", "Ben"), "ja": ("アキ", "ベン")}[chat.overrides["locale"][:2]]
    games = LEAGUE[1].replace(b"p0003", names[0].encode()).replace(b"p0007", names[1].encode())
    return await chat.slash("versus", a=names[0], b=names[1], file=("club.csv", games), first_to=3)


async def a_panel(chat):
    code = chat.overrides["locale"][:2]
    return (await log_an_evening(chat, code, {"en": "ladder", "ja": "ランクマ"}[code])).panel


async def a_ladder_night(chat):
    code = chat.overrides["locale"][:2]
    _, record = language_for(code), {"en": "climb", "ja": "レート戦"}[code]
    preview = await chat.slash("record import", file=("log.csv", rated(code)), record=record)
    await chat.press(preview, buttons_of(preview)[0]["label"])
    await chat.slash("record season", name="S38", record=record, date=f"{rated_day(10)}")
    asked = {"en": "coin", "ja": "コイン"}[code]
    panel = await chat.slash("log", record=record, details=asked, goal="2650", games=50)
    yield "panel", panel
    yield "recap", await chat.press(panel, _("Recap"))
    yield "show", await chat.slash("record show", record=record)
    yield "goal", await chat.slash("predict", record=record, goal="2650", games=50)
    history = await chat.slash("record history", record=record)
    yield "history", history
    await chat.pick(history, menus_of(history)[0]["options"][0]["label"])
    yield "game", history


async def a_club(chat):
    club = ClubSeason(chat)
    await club.play()
    async for scene in club.last_evening():
        yield scene
    yield "pinned", await chat.slash("leaderboard", by=chat.manager, pin=True)


async def a_cup(chat, count=6, **rules):
    club = ClubSeason(chat)
    members, _ = club.members[2 : 2 + count], club.language
    for at in range(count):
        await club.report([members[at]], [members[at // 2 - 1 if at < 2 else at // 2]], "loss")
    card = await chat.slash("tournament", by=chat.manager, join=True, **rules)
    for member in members:
        await club.press(card, "Join", member)
    yield "joining", card
    await club.press(card, "Start", chat.manager)
    yield "drawn", card
    ctx = unprompted_context(
        chat.backend, KeptMessage(0, Call("", ()), Caller(0, server_id=chat.guild.id))
    )
    played, named = 0, {member.mention: member for member in members}
    while coming := (await running_odds(ctx)).schedule.next_up():
        entrants = (await running_odds(ctx)).schedule.tournament.entrants
        loser, winner = (named[entrants[one]] for one in club.random.permutation(coming[0].pair))
        await club.report([loser], [winner], "loss")
        if (played := played + 1) == count // 2:
            await chat.restart()
            yield "midway", card
            yield "details", await chat.details(card)
            yield "fixtures", await chat.press(card, _("Fixtures and forfeits"))
    yield "over", card


async def a_round_robin(chat):
    async for scene in a_cup(chat, 5, format="round_robin"):
        yield scene


async def a_question(chat):
    _ = language_for(chat.overrides["locale"])
    words = {"en": "Will Fujii win game 4?", "ja": "藤井は第4局に勝つ？"}[_.code]
    card = await chat.slash("forecast", question=words, closes="2h")
    for member, label in (chat.player, "90%"), (chat.stranger, "30%"), (chat.manager, "70%"):
        await chat.press(card, label, by=member)
    yield "open", card
    await chat.press(card, _("Close"))
    await chat.press(card, buttons_of(card)[0]["label"])
    yield "settled", card
    yield "standings", await chat.slash("forecast")
    yield "calibration", await chat.slash("forecast", calibration=True)


async def an_experiment(chat):
    card = await chat.slash("learn", together="hidden_coin")
    labels = [button["label"] for button in buttons_of(card)]
    for member, label in zip((chat.player, chat.stranger, chat.manager), labels, strict=False):
        await chat.press(card, label, by=member)
    await chat.press(card, next(label for label in labels if "10" in label))
    return card


async def a_change_of_column(chat):
    preview = await chat.slash("record import", file=("games.csv", GAMES_CSV))
    await chat.pick(preview, menus_of(preview)[0]["options"][0]["label"])
    return preview


SCENES = {
    "rate": ("rate", {"wins": 28, "losses": 0}),
    "rate-short": ("rate", {"record": "3-1-1", "name": "*藤井* <@1> $x$"}),
    "rate-working": ("rate", {"wins": 28, "losses": 0, "working": True}),
    "hint": ("rate", {}),
    "streak": ("streak", {"length": 28}),
    "record-totals": ("record add", {"result": "19-9"}),
    "record-add": ("record add", {"result": "WWLWWWWLDLWWWLWWLLL", "opponent": "_rival_"}),
    "streak-losing": ("streak", {}),
    "record-show": ("record show", {}),
    "record-undo": ("record undo", {}),
    "compare": ("compare", {"a": "199-99", "b": "3-1"}),
    "matchups": a_season,
    "best-deck": the_best_deck,
    "log-new": ("log", {"record": "new"}),
    "log": a_panel,
    "night": a_ladder_night,
    "predict": ("predict", {"p": "70%", "q": "70%"}),
    "predict-series": ("predict", {"record": "168-32", "first_to": 4, "score": "1-2"}),
    "baseline": ("baseline", {"file": ("games.csv", SIDES), "target": "result"}),
    "baseline-chances": ("baseline", {"file": CHANCES, "target": "result", "prediction": "model"}),
    "import": ("record import", {"file": ("games.csv", GAMES_CSV + b"2025-04-03,Dee,first,,red")}),
    "import-question": (
        "record import",
        {"file": ("games.csv", GAMES_CSV + b"2025-04-03,Dee,first,N,red")},
    ),
    "import-league": ("record import", {"file": LEAGUE}),
    "import-change": a_change_of_column,
    "history": ("record history", {}),
    "share": ("record share", {}),
    "forget": ("forget", {}),
    "live": an_evening,
    "live-end": ("live end", {}),
    "error": ("record add", {"result": "28/30"}),
    "leaderboard": ("leaderboard", {"file": ("club.csv", STANDINGS)}),
    "ladder": ("leaderboard", {"method": "form", "file": LEAGUE}),
    "graded": ("leaderboard", {"graded": "last 200", "file": LEAGUE}),
    "versus": a_forecast,
    "versus-records": ("versus", {"a": "168-32", "b": "30-12", "first_to": 4, "score": "1-2"}),
    "live-versus": ("live start", {"wins": 168, "losses": 32, "opponent": "30-12", "first_to": 4}),
    "versus-ratings": ("versus", {"a": "1950", "b": "1800"}),
    "learn": ("learn", {"page": 8}),
    **{f"learn-{page}": ("learn", {"page": page}) for page in range(15, 19)},
    "learn-quiz": ("learn", {"answers": "A"}),
    "learn-coin": ("learn", {"topic": "predicting", "answers": "HHTHHHTHHH"}),
    "forecast": a_question,
    "experiment": an_experiment,
    "help": ("help", {}),
    "club": a_club,
    "cup": a_cup,
    "round-robin": a_round_robin,
}


async def messages_of(chat, name, scene):
    if isasyncgenfunction(scene):
        async for title, message in scene(chat):
            yield f"{name}-{title}", message
    else:
        yield name, await (scene(chat) if callable(scene) else chat.slash(scene[0], **scene[1]))


async def photograph(backend, locale, folder, monkeypatch):
    monkeypatch.setattr(keeper, "REST_SECONDS", 0)  # simcord waits on it for ever
    async with simcord.run(Bot(backend), shard_count=1, settle_timeout=60) as env:
        chat = Chat(env, backend, monkeypatch)
        chat.speak(locale)
        env.backend.bot_user.name = "Shoritsu"
        for name, scene in SCENES.items():
            if sys.argv[1:] and name not in sys.argv:
                continue
            async for title, message in messages_of(chat, name, scene):
                async with env.preview(chat.channel, viewers=[chat.player]) as preview:
                    path = folder / f"{title}-{locale[:2]}.png"
                    await preview.screenshot(
                        path, target=message, viewport=PHONE, allow_incomplete=True
                    )


def main():
    folder = Path("screenshots")
    folder.mkdir(exist_ok=True)
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    for locale in ("en-US", "ja"):
        with (
            pytest.MonkeyPatch.context() as monkeypatch,
            tempfile.TemporaryDirectory() as scratch,
            closing(Database(f"sqlite:///{scratch}/screenshots.db")) as database,
            closing(Workers(1)) as workers,
            closing(PooledBackend(database, workers, workers)) as backend,
        ):
            monkeypatch.setattr(BrowserType, "launch", launch)
            asyncio.run(photograph(backend, locale, folder, monkeypatch))


if __name__ == "__main__":
    main()
