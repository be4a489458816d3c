"""The reply about three or more groups, where one is bound to look good by luck."""

from collections.abc import Sequence

from commands.compare.contenders import (
    LONGEST_NAME,
    Contender,
    rating_notes,
    rating_sections,
    roughly,
    uneven_opposition,
)
from commands.compare.verdicts import time_caution
from commands.kit import Context, Language
from commands.kit.buttons import Paging
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.options.columns import field_word, value_data, value_text
from commands.options.grouping import HALF_WORDS
from commands.wording.estimates import EstimateView, prior_note
from commands.wording.fitting import fitted_sections
from commands.wording.numbers import percent, whole
from commands.wording.phrases import listed, shortened
from core.analysis.grouping import Level
from core.analysis.habits import HABITS, HOUR
from core.analysis.splits import NearMiss, Split, Subgroup
from core.games.details import Field
from core.games.model import EARLIER, LATER
from core.games.roles import THEIR_PICKS, first_fitting
from core.plots.specs import Header, IntervalRow, IntervalsSpec, Marker

_MARKS = {"above": "▲ ", "below": "▼ ", None: ""}
_LABEL_ROOMS = {1: 470, 2: 560}  # by the number of details in a name
_MOST_GAMES_NOTED = 100_000  # a longer tally would leave no room for the intervals


def side_of(_: Language, part: Subgroup, by: Sequence[str]) -> Contender:
    def word(column: str, level: Level) -> str:
        if column == Field.HALF:
            return _(HALF_WORDS[EARLIER if level == EARLIER else LATER])
        if isinstance(level, str) and level in HABITS.get(column, ()):
            return _("{hour}:00", hour=level.removesuffix(":00")) if column == HOUR else _(level)
        if level is None:
            name = shortened(field_word(_, column), LONGEST_NAME // 2)
            return _("Outside the season") if column == Field.SEASON else _("No {name}", name=name)
        text = value_text(_, level, LONGEST_NAME // len(by) + len(by) - 1)
        faced = first_fitting([column], [*THEIR_PICKS, Field.OPPONENT])
        return _("vs {name}", name=text) if faced else text

    name, values = " · ".join(map(word, by, part.levels)), [*map(value_data, part.levels)]
    return Contender(name, values if len(by) > 1 else values[0], part.estimate, part.performance)


def many_reply(
    ctx: Context,
    split: Split,
    page: Paging,
    label: str,
    notes: Sequence[str],
    cautions: Sequence[str],
) -> Reply:
    _ = ctx.language
    best, by = split.best, split.by
    overall, favourite = EstimateView(_, split.overall), side_of(_, best, by)
    sides = [side_of(_, part, by) for part in split.shown]
    chance = percent(best.chance_best, 0)
    headline = _("Likeliest best: {name} ({chance} chance)", name=favourite.name, chance=chance)
    rates = [
        Fact(_MARKS[part.stands_out] + side.name, side.summary(_))
        for side, part in zip(sides, split.shown, strict=True)
    ]
    header = Header(
        name=label,
        tally="",
        subtitle=_("95% intervals"),
        number=chance,
        caption=_("that {name} is best", name=favourite.name),
    )
    return Reply(
        label=label,
        headline=headline,
        lines=[
            *cautions,
            *(_standouts(_, split) or [_no_standout(_, split)]),
            *([time_caution(_)] if split.time_may_explain else []),
            *_opposition(_, sides),
        ],
        notes=page.notes(ctx),
        details=[
            *(_nearest(_, split.nearest, split) if split.nearest else []),
            *fitted_sections(_, _("True win rates (95% sure)"), rates),
            *rating_sections(_, sides),
            prior_note(_, favourite.estimate.prior),
            _("That is the overall rate, towards which small groups are pulled."),
            *overall.notes,
            *rating_notes(_, sides),
            *notes,
        ],
        picture=_picture(overall, split, sides, header, headline),
        data=_data(_, split) | page.data,
    )


def _data(_: Language, split: Split) -> dict[str, object]:
    def json_order(part: Subgroup) -> tuple[bool, int, int]:
        return part.stands_out is None, -part.estimate.tally.games, part.place

    def group(part: Subgroup) -> dict[str, object]:
        standing = {"stands_out": part.stands_out, "p_best": part.chance_best}
        return side_of(_, part, split.by).data(_) | standing

    parts = split.shown if split.ordered else sorted(split.shown, key=json_order)
    return {
        "p_a_better": None,
        "difference_interval": None,
        "group_count": split.count,
        "standout_count": split.standout_count,
        "time_may_explain": split.time_may_explain,
        "groups": [group(part) for part in parts],
        "best": group(split.best),
    }


def _standouts(_: Language, split: Split) -> list[Line]:
    terms = {"above": _("Above the rest, beyond luck"), "below": _("Below the rest, beyond luck")}
    lines: list[Line] = []
    for standing, term in terms.items():
        parts = [part for part in split.standouts if part.stands_out == standing]
        if parts:
            names = listed(_, (side_of(_, part, split.by).name for part in parts))
            lines.append(Fact(_MARKS[standing] + term, names))
    if more := split.standout_count - len(split.standouts):
        lines.append(_.plural("{count} more stands out.", "{count} more stand out.", more))
    return lines


def _no_standout(_: Language, split: Split) -> str:
    if split.nearest and split.nearest.groups_differ:
        return _(
            "The {count:,} groups do differ, but no one of them stands out.", count=split.count
        )
    return _("Can't tell yet: none of the {count:,} groups stands out.", count=split.count)


def _nearest(_: Language, nearest: NearMiss, split: Split) -> list[Line]:
    side = side_of(_, nearest.part, split.by)
    lines: list[Line] = [
        _(
            "{name} comes closest, at {tally} against {overall} overall. "
            "Among {count:,} groups, luck alone can do that.",
            name=side.name,
            tally=side.view(_).tally,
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
            "The average opponent runs from {low} to {high}, so the win rates alone mislead.",
            low=whole(min(averages)),
            high=whole(max(averages)),
        )
    ]


def _picture(
    overall: EstimateView, split: Split, sides: Sequence[Contender], header: Header, headline: str
) -> Picture:
    _ = overall.language
    rows = tuple(
        IntervalRow(
            name=_MARKS[part.stands_out] + side.name,
            point=side.estimate.mean,
            interval=side.estimate.region[0],
            value=side.view(_).next_win,
            note=side.view(_).tally if part.estimate.tally.games < _MOST_GAMES_NOTED else "",
            emphasised=part == split.best,
        )
        for side, part in zip(sides, split.shown, strict=True)
    )
    reference = Marker(split.overall.mean, _("overall {rate}", rate=overall.next_win))
    alt_text = _(
        "The true win rates of {shown} groups with their 95% intervals, "
        "against the overall {rate}. {verdict}",
        shown=len(rows),
        rate=overall.next_win,
        verdict=headline,
    )
    room = _LABEL_ROOMS[len(split.by)]
    spec = IntervalsSpec(header, _("true win rate"), rows, reference, label_room=room)
    return Picture(spec, alt_text)
