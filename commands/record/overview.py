"""/record show: a record's tally, streaks and current form."""

from dataclasses import dataclass, replace

from commands.kit import N_, SMALL, Context, Language, Topic, command
from commands.kit.reply import Button, Fact, Reply, Section, action
from commands.loading.recaps import recap_button, recap_of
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
from commands.options.selecting import Asked, ButtonState, keep, packed
from commands.wording.estimates import EstimateView
from commands.wording.form import Career, CareerView
from commands.wording.phrases import season_fact, sequence_text, streak_facts, tally_text, won_text
from commands.wording.problems import explain
from core.analysis.tosses import tossed_detail
from core.games.details import RATINGS, Field
from core.games.model import CarriedTotals
from core.games.selection import EVERYTHING, Selection
from core.models import History, Record, Tally
from core.parsing.periods import Season, Session
from core.stats.streaks import find_streaks

_RECENT_GAMES = 10


@command(
    "record show",
    N_("See a record's tally, streaks, recent form and trend"),
    topic=Topic.LOGGING,
    describe={"recap": N_("One picture to post: the rating, sides, decks, matchups and luck")},
    suggest={"record": suggestions.subjects, **suggestions.SELECTING},
    examples=[{}, {"period": N_("today")}],
)
async def show(
    ctx: Context,
    record: Notation | None = None,
    period: Name | None = None,
    *,
    where: Terms | None = None,
    recap: bool = False,
) -> Reply:
    asked, size = Asked.of(ctx, period, where), await stored_size(ctx, record)
    if recap:
        return await ctx.run(recap_of, record, asked, size=size)
    return await _with_buttons(ctx, await ctx.run(_overview, record, asked, not period, size=size))


@action("show")
async def switch(ctx: Context, record_id: int, kept: ButtonState, in_season: bool) -> Reply:
    record = await ctx.read(lambda store: store.records.by_id(record_id))
    return await _with_buttons(
        ctx, await ctx.run(_overview, record, kept, in_season, size=record.size)
    )


@dataclass(frozen=True)
class _Overview:
    reply: Reply
    record: Record | None = None
    selection: Selection = EVERYTHING
    season: str | None = None  # the current one, unless a period was asked for
    in_season: bool = False
    offers_session: bool = False


async def _with_buttons(ctx: Context, shown: _Overview) -> Reply:
    _ = ctx.language
    if not (record := shown.record):
        return shown.reply
    kept = await keep(ctx, packed(shown.selection), record)
    buttons = [recap_button(_, record, kept, "season" if shown.in_season else None)]
    if shown.season:
        label = _("All time") if shown.in_season else _("This season")
        buttons.insert(0, Button(label, switch.call(record.id, kept, not shown.in_season)))
    if shown.offers_session:
        session = await keep(ctx, packed(replace(shown.selection, period=Session())), record)
        buttons.insert(0, Button(_("This session"), switch.call(record.id, session, False)))
    return replace(shown.reply, buttons=buttons)


async def _overview(
    ctx: Context, record: str | Record | None, asked: Asked | ButtonState, in_season: bool
) -> _Overview:
    try:
        subject = await load_games(
            ctx, record, asked, lambda names: (*RATINGS, Field.SEASON, tossed_detail(names))
        )
    except NoGamesError as error:  # an empty record is an answer here, not a mistake
        nothing = Subject(History(), name=str(error.facts["name"]))
        hint = explain(ctx, error)
        data = _data(nothing.view(ctx), nothing) | {"form": None, "rating": None, "season": None}
        return _Overview(Reply(hint.cause, hint.advice, data=data, private=True))

    except WhoseGamesError as error:
        hint = explain(ctx, error)
        data = {"record": error.facts["name"], "league": True, "games": error.facts["games"]}
        return _Overview(Reply(hint.cause, hint.advice, data=data))

    saved, selection, season = subject.record, subject.chosen.selection, None
    if saved and not selection.period:
        season = await ctx.read(lambda store: store.seasons.current(saved))
    view = await with_form(ctx, subject, subject.view(ctx), typed_too=True)
    reply, so_far = await _whole(ctx, subject, view), None
    if season:
        games = Selection(Season(season)).of(subject.games)
        so_far = {"name": season, **vars(games.history.tally)}
        if in_season:
            part = replace(subject, history=games.history, games=games)
            reply = replace(await _of_season(ctx, season, part, view), data=reply.data)
    reply = replace(reply, data={**reply.data, "season": so_far})
    in_season = in_season and bool(season)
    return _Overview(reply, saved, selection, season, in_season, bool(subject.chosen.offers))


async def _career(ctx: Context, subject: Subject) -> Career:
    games = replace(subject.games, totals=[CarriedTotals(subject.history.carried)])
    return await ctx.run(Career.of, games, subject.prior(), subject.draw_rule, size=SMALL)


async def _of_season(ctx: Context, name: str, season: Subject, overall: EstimateView) -> Reply:
    """A new season does not make a new player, so the next game's chance is still /rate's."""
    _ = ctx.language
    played, tally, view = season.history.sequence, season.history.tally, season.view(ctx)
    lead = season_fact(_, name, tally, season.draw_rule)
    headline = _("{term}: {detail}", term=lead.term, detail=lead.detail)
    if not played:
        return Reply(headline, [overall.headline_of_all_seasons], label=season.label)
    header = replace(
        view.header(lead.term),
        number=won_text(tally, season.draw_rule),
        caption=_("win percentage"),
    )
    streaks = streak_facts(_, find_streaks(played, season.draw_rule))
    return Reply(
        label=season.label,
        headline=headline,
        lines=[_recent(_, played[-_RECENT_GAMES:]), overall.headline_of_all_seasons],
        details=[
            *toss_lines(_, await find_toss(ctx, season)),
            Section(lead.term, [view.summary, *streaks]),
            Section(_("All time"), [overall.summary]),
            *view.notes,
        ],
        picture=CareerView(await _career(ctx, season), view).picture(header),
    )


async def _whole(ctx: Context, subject: Subject, view: EstimateView) -> Reply:
    _ = ctx.language
    history, career = subject.history, await _career(ctx, subject)
    data, notes = _data(view, subject) | career.data, [*view.notes, *subject.folded_notes]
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
        notes=[*subject.chosen.offers, *form.notes],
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
