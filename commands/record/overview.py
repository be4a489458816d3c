"""/record show: a record's tally, streaks and current form."""

from dataclasses import replace

from commands.kit import N_, SMALL, Context, Language, Topic, command
from commands.kit.reply import Fact, Reply, Section
from commands.loading.subjects import (
    NoGamesError,
    Subject,
    WhoseGamesError,
    load_games,
    stored_size,
    with_form,
)
from commands.loading.tosses import find_toss, toss_lines
from commands.options import Name, Notation, Terms, suggestions
from commands.options.selecting import Asked
from commands.wording.estimates import EstimateView
from commands.wording.form import Career, CareerView
from commands.wording.phrases import sequence_text, streak_facts, tally_text
from commands.wording.problems import explain
from core.analysis.tosses import tossed_detail
from core.games.details import RATINGS
from core.games.model import CarriedTotals
from core.models import History, Tally
from core.stats.streaks import find_streaks

_RECENT_GAMES = 10


@command(
    "record show",
    N_("See a record's tally, streaks, recent form and trend"),
    topic=Topic.LOGGING,
    suggest={"record": suggestions.subjects, **suggestions.SELECTING},
    examples=[{}, {"period": N_("today")}],
)
async def show(
    ctx: Context,
    record: Notation | None = None,
    period: Name | None = None,
    *,
    where: Terms | None = None,
) -> Reply:
    return await ctx.run(
        _overview, record, Asked.of(ctx, period, where), size=await stored_size(ctx, record)
    )


async def _overview(ctx: Context, record: str | None, asked: Asked) -> Reply:
    _ = ctx.language
    try:
        subject = await load_games(
            ctx, record, asked, lambda names: (*RATINGS, tossed_detail(names))
        )
    except NoGamesError as error:  # an empty record is an answer here, not a mistake
        nothing = Subject(History(), name=str(error.facts["name"]))
        hint = explain(ctx, error)
        data = _data(nothing.view(ctx), nothing) | {"form": None, "rating": None}
        return Reply(hint.cause, hint.advice, data=data, private=True)

    except WhoseGamesError as error:
        hint = explain(ctx, error)
        data = {"record": error.facts["name"], "league": True, "games": error.facts["games"]}
        return Reply(hint.cause, hint.advice, data=data)

    history, view = (
        subject.history,
        await with_form(ctx, subject, subject.view(ctx), typed_too=True),
    )
    games = replace(subject.games, totals=[CarriedTotals(history.carried)])
    career = await ctx.run(Career.of, games, subject.prior(), subject.draw_rule, size=SMALL)
    data, notes = _data(view, subject) | career.data, [*view.notes, *subject.notes]
    if history.carried.games:
        carried = tally_text(_, history.carried)
        notes.append(
            _("{tally} is carried over with no order, so it makes no streak.", tally=carried)
        )
    if not history.sequence:
        return Reply(
            view.headline,
            [view.summary],
            details=notes,
            label=subject.label,
            picture=view.picture(),
            data=data,
        )
    form, streaks = CareerView(career, view), find_streaks(history.sequence, subject.draw_rule)
    return Reply(
        label=subject.label,
        headline=view.headline,
        lines=[*form.lines, _recent(_, history.sequence[-_RECENT_GAMES:])],
        notes=form.notes,
        details=[
            *toss_lines(_, await find_toss(ctx, subject)),
            Section(_("Streaks"), streak_facts(_, streaks)),
            Section(_("About this estimate"), form.details),
            *notes,
        ],
        picture=form.picture(view.header()),
        data=data,
    )


def _recent(_: Language, games: str) -> Fact:
    term = _.plural("Last game", "Last {count} games", len(games))
    marks, tally = sequence_text(_, games, len(games)), tally_text(_, Tally.of(games))
    return Fact(term, _("{chance} ({remark})", chance=marks, remark=tally))


def _data(view: EstimateView, subject: Subject) -> dict[str, object]:
    history = subject.history
    streaks = find_streaks(history.sequence, subject.draw_rule)
    return (
        view.data
        | subject.chosen.data
        | {
            "record": subject.record.name if subject.record else subject.name,
            "current_streak": streaks.current.signed_length,
            "longest_streak": streaks.longest_winning.length,
            "longest_losing_streak": streaks.longest_losing.length,
            "recent": history.sequence[-_RECENT_GAMES:],
        }
    )
