"""The recap of an evening or a season, which /log and /record show each have a button for."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from commands.kit import N_, SMALL, Context, Language
from commands.kit.reply import Button, Reply, action
from commands.loading.recap_wording import recap_reply
from commands.loading.subjects import Subject, load_games
from commands.options.goals import RATED_GAMES
from commands.options.selecting import Asked, ButtonState, choose, keep, packed
from core.analysis.recap import recap, recap_columns
from core.games.details import Field
from core.games.model import CarriedTotals
from core.games.selection import Selection
from core.models import Record, Tally
from core.parsing.periods import Period, Season, Session
from core.stats.goals import is_rated_before

if TYPE_CHECKING:
    from core.store.transaction import Store

Span: TypeAlias = Literal["session", "season", "all"]

_SPANS: dict[Span, str] = {
    "session": N_("This session"),
    "season": N_("This season"),
    "all": N_("All time"),
}


def recap_button(
    _: Language, record: Record, kept: ButtonState, span: Span | None = None
) -> Button:
    return Button(_("Recap"), open_recap.call(record.id, kept, span))


@action("recap")
async def open_recap(ctx: Context, record_id: int, kept: ButtonState, span: Span | None) -> Reply:
    """It comes privately, and leaves the pressed message as it was."""
    return replace(await turn_recap.run(ctx, record_id, kept, span), private=True)


@action("recap_of")
async def turn_recap(ctx: Context, record_id: int, kept: ButtonState, span: Span | None) -> Reply:
    """A `span` takes the place of the period that is kept."""
    _ = ctx.language

    def read(store: "Store") -> tuple[Record, Selection, list[Span]]:
        record = store.records.by_id(record_id)
        periods: dict[Span, Period | None] = {"all": None}
        if season := store.seasons.current(record):
            periods["season"] = Season(season)
        if store.results.session_start([record]):
            periods["session"] = Session()
        selection = choose(ctx, store, [record], kept).selection
        if span:
            selection = replace(selection, period=periods.get(span))
        others = [one for one in _SPANS if periods.get(one, selection.period) != selection.period]
        return record, choose(ctx, store, [record], packed(selection)).selection, others

    record, selection, others = await ctx.read(read)
    reply = await ctx.run(recap_of, record, packed(selection), size=record.size)
    shown = await keep(ctx, packed(selection), record)
    buttons = [Button(_(_SPANS[one]), turn_recap.call(record.id, shown, one)) for one in others]
    post = Button(_("Post it here"), post_recap.call(record.id, shown), "primary")
    return replace(reply, buttons=[post, *buttons])


@action("recap_post", posts=True)
async def post_recap(ctx: Context, record_id: int, kept: ButtonState) -> Reply:
    record = await ctx.read(lambda store: store.records.by_id(record_id))
    return await ctx.run(recap_of, record, kept, size=record.size)


async def recap_of(ctx: Context, record: str | Record | None, asked: Asked | ButtonState) -> Reply:
    subject = await load_games(ctx, record, asked, recap_columns)
    others, start = Tally(), math.nan
    if saved := subject.record:
        others, start = await ctx.read(lambda store: _setting(store, saved, subject))
    games = (
        subject.games
        if saved
        else replace(subject.games, totals=[CarriedTotals(subject.history.carried)])
    )
    found = await ctx.run(
        recap, games, others, subject.prior(), subject.draw_rule, start, size=SMALL
    )
    return recap_reply(ctx.language, subject, found)


def _setting(store: "Store", record: Record, subject: Subject) -> tuple[Tally, float]:
    """The other games that fit the filter, and the rating that a whole session began from."""
    selection, played = subject.chosen.selection, len(subject.games)
    every = store.games.recent(record, replace(selection, period=None), ())
    others = every.history.tally.without(subject.history.tally)
    if selection.terms or not isinstance(selection.period, Session):
        return others, math.nan
    latest = store.games.latest(record, played + RATED_GAMES, [Field.RATING])
    ratings = latest.numbers(Field.RATING)
    is_known = len(latest) > played and not is_rated_before(latest.results, ratings)
    return others, float(ratings[-played - 1]) if is_known else math.nan
