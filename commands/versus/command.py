"""The /versus command and its options."""

from dataclasses import astuple, dataclass, replace
from datetime import date

from discord.app_commands import Range

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.declarations import Member, MemberCommand
from commands.kit.reply import Button, Call, Reply, action
from commands.loading.forecasts import CountsOrRatingsError, forecast_between
from commands.options import Name, Notation, PriorWeight, suggestions
from commands.options.figures import FirstTo, read_series
from commands.options.files import (
    File,
    FileReader,
    OpenFile,
    Read,
    columns_without_a_table,
    opened,
    two_sources,
)
from commands.options.selecting import keep
from commands.versus.report import lettered, versus_reply
from commands.wording.forecasts import LONGEST_NAME
from commands.wording.phrases import name_text, tally_text
from commands.wording.problems import offer_readings
from core.errors import ShoritsuError
from core.forecasts.forecasting import forecast
from core.forecasts.model import Conditions, Forecast
from core.forecasts.series import Series
from core.games.model import Games
from core.importers.files import everyones_games
from core.importers.logs import read_league
from core.importers.questions import Question
from core.models import Tally
from core.parsing.names import mention_of
from core.parsing.text import tidy
from core.players.finding import common_league
from core.players.model import Player
from core.ratings.fixtures import League
from core.ratings.skills import Skills

_ROOM_FOR_A_GAME = 82  # all that its button has left, so that only long names are stored


@dataclass(frozen=True)
class _Asked:
    a: str
    b: str
    side: str
    first_to: int | None
    standing: Tally


@command(
    "versus",
    N_("Who wins this game or series? From a league, two records, or two ratings"),
    topic=Topic.ESTIMATES,
    describe={
        "a": N_(
            "A player, a pair (Aki/Ben), a record (168-32), a rating, or a name with one (Aki 1950)"
        ),
        "b": N_("The opponent: a name, a record such as 30-12, a rating, or a name with one"),
        "record": N_("The saved league that both play in"),
        "file": N_("A league's results, as a table or as game files"),
        "side": N_("The first player's side in the next game, such as home or white"),
        "columns": N_("If I misread the table: winner=A, loser=B"),
    },
    suggest={
        "a": suggestions.players,
        "b": suggestions.opponents,
        "record": suggestions.leagues,
        "side": suggestions.sides,
    },
    examples=[
        {"a": "168-32", "b": "30-12", "first_to": 4},
        {"a": N_("Fujii 2090"), "b": N_("Nagase 1950")},
        {"a": "KC", "b": "CHI", "file": "league.csv"},
    ],
)
async def versus(
    ctx: Context,
    a: Notation,
    b: Notation,
    *,
    record: Name | None = None,
    file: File | None = None,
    side: Name | None = None,
    first_to: FirstTo | None = None,
    score: Name | None = None,
    columns: Range[str, 1, 1_000] | None = None,
    beta: PriorWeight | None = None,
) -> Reply:
    a, b, side = tidy(a), tidy(b), tidy(side or "")
    conditions = Conditions(side, read_series(first_to, score), beta=beta)
    if file and record:
        raise two_sources()
    if columns and not file:
        raise columns_without_a_table()
    if file:
        asked = _Asked(a, b, side, first_to, conditions.score)
        return await READER.run(ctx, await opened(ctx, file, asked, columns))
    try:
        found, label = await forecast_between(ctx, a, b, conditions, record)
    except CountsOrRatingsError as question:
        return _counts_or_ratings(ctx, question, conditions)
    return await _with_a_poll(ctx, versus_reply(ctx.language, found, label, side), found)


async def _with_a_poll(ctx: Context, reply: Reply, found: Forecast) -> Reply:
    """Adds the button that puts the game to the channel, as a /forecast question."""
    _ = ctx.language
    if not ctx.has_menus or (found.series and found.series.is_over):
        return reply
    chance = found.game.win if found.series_win is None else found.series_win
    names = (
        name_text(name if name == given else f"{name} ({given})", LONGEST_NAME)
        for name, given in zip(lettered(found), found.names, strict=True)
    )
    state = [*names, min(max(round(chance, 6), 1e-6), 1 - 1e-6), int(found.series is not None)]
    call = Call("forecast_game", (await keep(ctx, state, room=_ROOM_FOR_A_GAME),), _.code)
    return replace(reply, buttons=[Button(_("Ask the channel"), call)])


@action("versus")
async def answer(
    ctx: Context, a: str, b: str, first_to: int | None, score: str | None, beta: float | None
) -> Reply:
    return await versus.run(ctx, a, b, first_to=first_to, score=score, beta=beta)


def _counts_or_ratings(ctx: Context, question: ShoritsuError, conditions: Conditions) -> Reply:
    _ = ctx.language
    a, b = question.facts["a"], question.facts["b"]
    first_to = conditions.series.first_to if conditions.series else None
    score = "-".join(map(str, astuple(conditions.score))) if first_to else None
    readings = {
        _("Head to head, {a}–{b}", a=a, b=b): (f"{a}-{b}", f"{b}-{a}"),
        _("Two ratings"): (f"R{a}", f"R{b}"),
    }
    calls = {
        label: answer.call(x, y, first_to, score, conditions.beta)
        for label, (x, y) in readings.items()
    }
    return offer_readings(ctx, question, calls)


async def _of_file(ctx: Context, file: OpenFile[_Asked]) -> Read:
    found, questions = await ctx.run(_in_file, file, size=LARGE)
    reply = versus_reply(ctx.language, found, file.name, file.options.side)
    return Read(await _with_a_poll(ctx, reply, found), questions)


def _in_file(file: OpenFile[_Asked]) -> tuple[Forecast, list[Question]]:
    reading = everyones_games(file.content, file.name, file.answers, read_league)
    asked, skills = file.options, Skills.of(League.of(Games.of(reading.games)))
    series = Series(asked.first_to, asked.standing) if asked.first_to else None
    conditions = Conditions(asked.side, series, skills.as_of or date.min)
    return forecast(Player(asked.a), Player(asked.b), conditions, skills), reading.questions


async def _head_to_head(ctx: Context, member: Member) -> Reply:
    """What right-clicking a member shows: your games against them, and the chances in the next."""
    _ = ctx.language
    own, other = mention_of(ctx.caller.user_id), mention_of(member.id)
    if own == other:
        raise ShoritsuError("That is you.", "Choose your opponent instead.")
    never_met = _("You have not played {name} yet", name=other)
    if not await ctx.read(lambda store: common_league(store, [own, other])):
        hint = _("Report a game with {match}.", match=ctx.syntax.command("match"))
        return Reply(never_met, [hint])
    found, label = await forecast_between(ctx, own, other, Conditions())
    reply, met = versus_reply(_, found, label), found.head_to_head or Tally()
    so_far = _("You are {tally} against {name}", tally=tally_text(_, met), name=other)
    lines = [reply.headline, *reply.lines]
    return replace(reply, headline=so_far if met.games else never_met, lines=lines)


READER = FileReader("versus_file", _Asked, _of_file)
HEAD_TO_HEAD = MemberCommand(N_("Head to head"), _head_to_head)
