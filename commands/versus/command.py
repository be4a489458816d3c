"""The /versus command and its options."""

from dataclasses import dataclass

from discord.app_commands import Range

from commands.kit import bout_suggestions
from commands.kit.asking import FileReader, OpenFile, Read, opened
from commands.kit.bouts import Bout, bout_between, in_league, names_a_side
from commands.kit.command import Topic, command
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.leagues import suggest_leagues, two_sources
from commands.kit.options import Name, Notation
from commands.kit.options.series import FirstTo, read_score
from commands.kit.options.uploads import File, columns_without_a_table
from commands.kit.reply import Reply
from commands.versus.report import Series, versus_reply
from core.games.model import Games
from core.importers.files import everyones_games
from core.importers.logs import read_league
from core.importers.questions import Question
from core.models import Tally
from core.parsing.text import tidy
from core.ratings.fixtures import League
from core.ratings.skills import Skills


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
        series = Series(
            first_to, standing, await ctx.backend.compute(bout.contest.series, first_to, standing)
        )
    return versus_reply(ctx.language, bout, series, side_asked=names_a_side(asked.side))


async def _of_file(ctx: Context, file: OpenFile[_Asked]) -> Read:
    bout, questions = await ctx.backend.crunch(_in_file, file)
    return Read(await _forecast(ctx, bout, file.options), questions)


def _in_file(file: OpenFile[_Asked]) -> tuple[Bout, list[Question]]:
    reading, asked = (
        everyones_games(file.content, file.name, file.answers, read_league),
        file.options,
    )
    skills = Skills.of(League.of(Games.of(reading.games)))
    return in_league(skills, asked.a, asked.b, asked.side, file.name), reading.questions


READER = FileReader("versus_file", _Asked, _of_file)
