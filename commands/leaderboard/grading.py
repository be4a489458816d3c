"""The `graded` option: which games it means, and their forecasts. This runs in a worker."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from commands.kit.reply import Download
from commands.options.selecting import Asked
from core.errors import ShoritsuError
from core.games.details import TEAMS, Field
from core.games.exports import csv_file, guarded, zipped
from core.games.model import Games
from core.games.selection import Selection
from core.limits import MAX_FILE_BYTES
from core.parsing.periods import LastGames
from core.ratings.fixtures import League
from core.ratings.grading import Grade


@dataclass(frozen=True)
class Graded:
    grade: Grade
    selection: Selection
    download: Download | None  # of each forecast, if that was asked for


def grade_games(games: Games, period: Asked, *, export: bool) -> Graded:
    selection = period.read(games.clock, [*filter(None, games.column(Field.SEASON).texts)])
    rows = range(len(games))
    if isinstance(selection.period, LastGames):  # the league's last, not each player's
        chosen = np.array(rows[-selection.period.count :])
    else:
        chosen = np.array(selection.of(replace(games, ids=rows)).ids)
    if not len(chosen):
        raise ShoritsuError(
            "None of these games was played in {period}, so there is nothing to grade.",
            "Set {option[graded]} to a longer period, or to last 200 if the games have no dates.",
            period=period.period,
        )
    grade = Grade.of(League.of(games), np.isin(rows, chosen))
    return Graded(grade, selection, _download(games.take(chosen), grade) if export else None)


def _team_names(games: Games, seats: Iterable[str]) -> list[str]:
    teams = zip(*map(games.column, seats), strict=True)
    return [guarded("/".join(filter(None, team))) for team in teams]


def _download(games: Games, grade: Grade) -> Download:
    rows = zip(
        games.column(Field.DATE),
        *(_team_names(games, team) for team in TEAMS),
        (f"{outcome:g}" for outcome in grade.outcomes),
        grade.forecasts.tolist(),
        strict=True,
    )
    table = csv_file(["date", "player", "opponent", "result", "forecast"], rows)
    if len(table) > MAX_FILE_BYTES:
        return Download("forecasts.zip", zipped("forecasts", [table]))
    return Download("forecasts.csv", table)
