"""The reply about three or more groups, where one is bound to look good by luck."""

from collections.abc import Sequence

from commands.compare.contenders import (
    LONGEST_NAME,
    Contender,
    rating_notes,
    rating_sections,
    rating_text,
    uneven_opposition,
)
from commands.compare.outlook import roughly
from commands.compare.split import Nearest, Part, Split
from commands.kit.context import Context
from commands.kit.language import Language
from commands.kit.options.columns import value_data, value_text
from commands.kit.paging import Paging
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.kit.wording.estimates import EstimateView, prior_note
from commands.kit.wording.fitting import fitted_sections
from core.games.details import Field
from core.games.grouping import Level
from core.games.model import EARLIER
from core.plots.specs import Header, IntervalRow, IntervalsSpec, Marker

_MARKS = {"above": "▲ ", "below": "▼ ", None: ""}
_MOST_GAMES_NOTED = 100_000  # a longer tally would leave no room for the intervals


def side_of(_: Language, part: Part, by: Sequence[str]) -> Contender:
    def word(column: str, level: Level) -> str:
        if column == Field.HALF:
            return _("Earlier half") if level == EARLIER else _("Later half")
        return value_text(_, level, LONGEST_NAME // len(by) + len(by) - 1)

    name, values = " · ".join(map(word, by, part.levels)), [*map(value_data, part.levels)]
    return Contender(name, values if len(by) > 1 else values[0], part.estimate, part.performance)


def many_reply(
    ctx: Context, split: Split, by: Sequence[str], page: Paging, label: str, notes: Sequence[str]
) -> Reply:
    _ = ctx.language
    overall = EstimateView(_, split.overall)
    sides = [side_of(_, part, by) for part in split.shown]
    marked = list(zip(sides, (part.stands_out for part in split.shown), strict=True))
    rates = [Fact(_MARKS[standing] + side.name, side.summary(_)) for side, standing in marked]
    headline = _headline(_, split, by)
    return Reply(
        label=label,
        headline=headline,
        lines=[
            *(
                _no_standout(_, split.nearest, split, by)
                if split.nearest
                else _standouts(_, split, by)
            ),
            *_opposition(_, sides),
        ],
        sections=[
            *fitted_sections(_, _("True win rates (95% sure)"), rates),
            *rating_sections(_, sides),
        ],
        notes=[
            prior_note(_, sides[0].estimate.prior),
            _("That is the overall rate, towards which small groups are pulled."),
            *overall.notes,
            *rating_notes(_, sides),
            *notes,
            *page.notes(ctx),
        ],
        picture=_picture(overall, split, sides, label, headline),
        data={
            "p_a_better": None,
            "difference_interval": None,
            "group_count": split.count,
            "standout_count": split.standout_count,
            "groups": [side.data(_) | {"stands_out": standing} for side, standing in marked],
            **page.data,
        },
    )


def _headline(_: Language, split: Split, by: Sequence[str]) -> str:
    if split.nearest and split.nearest.groups_differ:
        return _("The {count:,} groups do differ, but no one of them stands out", count=split.count)
    if not split.standouts:
        return _("Can't tell yet: none of the {count:,} groups stands out", count=split.count)
    if split.standout_count > 1:
        return _(
            "{standouts:,} of the {count:,} groups stand out",
            standouts=split.standout_count,
            count=split.count,
        )
    [part] = split.standouts
    name = side_of(_, part, by).name
    if part.stands_out == "above":
        return _("{name} stands out, with a higher win rate than the rest", name=name)
    return _("{name} stands out, with a lower win rate than the rest", name=name)


def _standouts(_: Language, split: Split, by: Sequence[str]) -> list[Line]:
    lines: list[Line] = [
        _(
            "That is more than luck would explain, even among {count:,} groups. "
            "Overall, the rate is {rate}.",
            count=split.count,
            rate=EstimateView(_, split.overall).next_win,
        )
    ]
    for part in split.standouts:
        side = side_of(_, part, by)
        lines.append(Fact(_MARKS[part.stands_out] + side.name, side.summary(_)))
    return lines


def _no_standout(_: Language, nearest: Nearest, split: Split, by: Sequence[str]) -> list[Line]:
    side = side_of(_, nearest.part, by)
    view = side.view(_)
    lines: list[Line] = [
        _(
            "{name} comes closest, at {tally} against {overall} overall. "
            "Among {count:,} groups, luck alone can do that.",
            name=side.name,
            tally=view.tally,
            overall=EstimateView(_, split.overall).tally,
            count=split.count,
        )
    ]
    if nearest.games_needed:
        games = roughly(nearest.games_needed)
        lines.append(
            _("A gap this size takes about {games:,} games in a group to show.", games=games)
        )
    return lines


def _opposition(_: Language, sides: Sequence[Contender]) -> list[str]:
    averages = [rated.average_opponent for rated in uneven_opposition(sides)]
    if not averages:
        return []
    return [
        _(
            "The average opponent runs from {low} to {high}, so a lower win rate need not mean "
            "worse play. Performance allows for that.",
            low=rating_text(min(averages)),
            high=rating_text(max(averages)),
        )
    ]


def _picture(
    overall: EstimateView, split: Split, sides: Sequence[Contender], label: str, headline: str
) -> Picture:
    _ = overall.language
    rows = tuple(
        IntervalRow(
            name=side.name,
            point=side.estimate.mean,
            interval=side.estimate.region[0],
            value=side.view(_).next_win,
            note=side.view(_).tally if part.estimate.tally.games < _MOST_GAMES_NOTED else "",
            emphasised=part.stands_out is not None,
        )
        for side, part in zip(sides, split.shown, strict=True)
    )
    header = Header(
        name=label,
        tally="",
        subtitle=_(
            "{shown} of {count:,} groups, 95% intervals", shown=len(rows), count=split.count
        ),
        number=f"{split.standout_count:,}",
        caption=_.plural("stands out", "stand out", split.standout_count),
    )
    reference = Marker(split.overall.mean, _("overall {rate}", rate=overall.next_win))
    alt_text = _(
        "The true win rates of {shown} groups with their 95% intervals, "
        "against the overall {rate}. {verdict}",
        shown=len(rows),
        rate=overall.next_win,
        verdict=headline,
    )
    return Picture(IntervalsSpec(header, _("true win rate"), rows, reference), alt_text)
