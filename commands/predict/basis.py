"""What a prediction rests on: a known chance, or a record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from commands.kit import Context, Language
from commands.loading.subjects import NoGamesError, Subject, load_recent, with_form
from commands.options.selecting import Asked
from commands.wording.estimates import prior_note
from commands.wording.forecasts import score_notes
from commands.wording.numbers import percent, plain
from commands.wording.phrases import listed
from core.errors import ShoritsuError, Verbatim
from core.forecasts.series import Series, unsaved_in
from core.models import DrawRule, Tally
from core.plots.specs import Header
from core.stats.beta import Beta, Prior


@dataclass(frozen=True)
class Basis:
    language: Language
    rate: float | Beta
    title: str  # for a picture
    label: str | None = None
    lines: Sequence[str] = ()
    notes: Sequence[str] = ()
    subject: Subject | None = None

    @property
    def known(self) -> bool:
        return not isinstance(self.rate, Beta)

    @property
    def certain(self) -> bool:
        """Only then may a chance that follows from it be written as 0% or 100%."""
        return self.rate in (0, 1)

    def percent(self, share: float) -> str:
        return percent(share, exact=self.certain)

    def header(self, subtitle: str, number: str, caption: str) -> Header:
        return Header(self.label, self.title, subtitle, number, caption)


async def read_basis(
    ctx: Context,
    p: float | None,
    record: str | None,
    period: str | None,
    where: str | None,
    beta: float | None,
    prior_mean: float | None,
    series: Series | None,
) -> Basis:
    _ = ctx.language
    if p is not None:
        unused = {
            "record": record,
            "period": period,
            "where": where,
            "beta": beta,
            "prior_mean": prior_mean,
        }
        _refuse_beside_p(ctx, [name for name, value in unused.items() if value is not None])
        return Basis(_, p, f"p = {p:.6g}", notes=[_known_note(_, p)])

    try:
        subject = await load_recent(ctx, record, Asked.of(ctx, period, where))
    except NoGamesError as error:
        if record or period or where:
            raise
        raise ShoritsuError(
            "The record {name} has no games yet.",
            "Give a known chance, as in {known}, or a record, as in {typed}",
            "Saved records: {existing}",
            name=error.facts["name"],
            existing=error.facts["existing"],
            known=Verbatim(ctx.syntax.example("predict", p="70%")),
            typed=Verbatim(ctx.syntax.example("predict", record="28-0")),
        ) from error
    rule = DrawRule.IGNORE if series else subject.draw_rule.for_whole_games
    view = subject.view(ctx, subject.prior(beta, prior_mean or Prior.mean), draw_rule=rule)
    view = await with_form(ctx, subject, view)
    score = unsaved = series.score if series else Tally()
    if subject.record:
        unsaved = unsaved_in(subject.games, score, subject.games.clock.today())
    notes = [prior_note(_, view.estimate.prior), *view.notes, *subject.notes]
    notes += score_notes(_, score, unsaved)
    if subject.history.tally.draws and rule is DrawRule.IGNORE:
        notes.append(_("These chances are for games that end in a win or a loss."))
    rate = replace(view.estimate, unsaved=unsaved).next_game
    return Basis(_, rate, view.tally, subject.label, [view.summary], notes, subject)


def _known_note(_: Language, p: float) -> str:
    return _("Each game is taken to be won with a chance of exactly {rate}%.", rate=plain(100 * p))


def _refuse_beside_p(ctx: Context, given: list[str]) -> None:
    _ = ctx.language
    if not given:
        return
    others = Verbatim(listed(_, map(ctx.syntax.option, given)))
    raise ShoritsuError(
        "{option[p]} is a known chance, so there is nothing for {others} to estimate.",
        "Leave out either {option[p]} or {others}.",
        others=others,
    )
