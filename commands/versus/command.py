"""The /versus command and its options."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from discord.app_commands import Range

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.declarations import Member, MemberCommand
from commands.kit.reply import Reply
from commands.loading import suggestions as bout_suggestions
from commands.loading.forecasts import (
    Bout,
    InLeague,
    bout_between,
    bout_in,
    in_league,
    names_a_side,
)
from commands.loading.leagues import suggest_leagues, two_sources
from commands.options import Name, Notation
from commands.options.figures import FirstTo, read_score
from commands.options.files import File, FileReader, OpenFile, Read, columns_without_a_table, opened
from commands.versus.report import Series, versus_reply
from commands.wording.phrases import tally_text
from core.errors import ShoritsuError
from core.games.model import Games
from core.importers.files import everyones_games
from core.importers.logs import read_league
from core.importers.questions import Question
from core.models import Record, Tally
from core.parsing.names import mention_of
from core.parsing.text import tidy
from core.ratings.fixtures import League
from core.ratings.skills import Skills

if TYPE_CHECKING:
    from core.store.transaction import Store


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
            "A league's player or pair (Aki/Ben), a saved record, a typed one (168-32), or a rating"
        ),
        "b": N_("The opponent: a name, a record such as 30-12, or a rating"),
        "record": N_("The saved league that both play in"),
        "file": N_("A league's results, as a table or as game files"),
        "side": N_("The first player's side in the next game, such as home or white"),
        "columns": N_("If I misread the table: winner=A, loser=B"),
    },
    suggest={
        "a": bout_suggestions.names,
        "b": bout_suggestions.opponents,
        "record": suggest_leagues,
        "side": bout_suggestions.sides,
    },
    examples=[
        {"a": "168-32", "b": "30-12", "first_to": 4},
        {"a": "1950", "b": "1800"},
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
) -> Reply:
    asked = _Asked(tidy(a), tidy(b), tidy(side or ""), first_to, read_score(score, first_to))
    if file and record:
        raise two_sources()
    if columns and not file:
        raise columns_without_a_table()
    if file:
        return await READER.run(ctx, await opened(ctx, file, asked, columns))
    bout = await bout_between(ctx, asked.a, asked.b, league=record, side=asked.side)
    return await _forecast(ctx, bout, asked)


async def _forecast(ctx: Context, bout: Bout, asked: _Asked) -> Reply:
    series, first_to, standing = None, asked.first_to, asked.standing
    if first_to:
        series = Series(first_to, standing, await ctx.run(bout.contest.series, first_to, standing))
    return versus_reply(ctx.language, bout, series, side_asked=names_a_side(asked.side))


async def _of_file(ctx: Context, file: OpenFile[_Asked]) -> Read:
    bout, questions = await ctx.run(_in_file, file, size=LARGE)
    return Read(await _forecast(ctx, bout, file.options), questions)


def _in_file(file: OpenFile[_Asked]) -> tuple[Bout, list[Question]]:
    reading, asked = (
        everyones_games(file.content, file.name, file.answers, read_league),
        file.options,
    )
    skills = Skills.of(League.of(Games.of(reading.games)))
    return in_league(skills, asked.a, asked.b, asked.side, file.name), reading.questions


READER = FileReader("versus_file", _Asked, _of_file)


async def _show(ctx: Context, member: Member) -> Reply:
    def common_leagues(store: "Store") -> list[Record]:
        seats = store.ladders.seats
        return [one for one in store.ladders.all() if seats(one, own) and seats(one, other)]

    _ = ctx.language
    own, other = mention_of(ctx.caller.user_id), mention_of(member.id)
    if own == other:
        raise ShoritsuError("That is you.", "Choose your opponent instead.")
    never_met = _("You have not played {name} yet", name=other)
    if not (leagues := await ctx.read(common_leagues)):
        return Reply(
            never_met, [_("Report a game with {match}.", match=ctx.syntax.command("match"))]
        )
    bout = await bout_in(ctx, leagues[0], own, other)
    assert isinstance(bout.basis, InLeague)
    met = bout.basis.skills.head_to_head(*bout.basis.teams)
    forecast = versus_reply(_, bout, None, side_asked=False)
    so_far = _("You are {tally} against {name}", tally=tally_text(_, met), name=other)
    lines = [forecast.headline, *forecast.lines]
    return replace(forecast, headline=so_far if met.games else never_met, lines=lines)


HEAD_TO_HEAD = MemberCommand(N_("Head to head"), _show)
