"""Presents an estimate, the same way in every reply that has one."""

from dataclasses import dataclass, replace

from commands.kit import Language
from commands.kit.reply import Picture
from commands.wording.numbers import decimals_to_resolve, percent, plain
from commands.wording.phrases import tally_text
from core.models import DrawRule, History, Tally
from core.plots.specs import Header, Marker, PosteriorSpec, TrendPoint, TrendSpec
from core.stats.beta import Beta, Prior
from core.stats.estimate import Estimate, estimate
from core.stats.intervals import credible_region
from core.stats.progress import running_tallies

_MOST_POINTS = 240


def prior_note(_: Language, prior: Prior) -> str:
    values = {"beta": plain(prior.beta), "mean": plain(100 * prior.mean)}
    return _("Prior: β = {beta}, centred on {mean}%.", **values)


def draw_notes(_: Language, draws: int, rule: DrawRule) -> list[str]:
    notes = {
        DrawRule.IGNORE: _.plural(
            "{count} draw is left out of the estimate.",
            "{count} draws are left out of the estimate.",
            draws,
        ),
        DrawRule.HALF: _.plural(
            "{count} draw counts as half a win.", "{count} draws count as half a win each.", draws
        ),
        DrawRule.LOSS: _.plural(
            "{count} draw counts as a loss.", "{count} draws count as losses.", draws
        ),
    }
    return [notes[rule]] if draws else []


def selection_note(_: Language) -> str:
    return _(
        "A record picked because it is a streak flatters, and winners meet stronger opponents."
    )


@dataclass(frozen=True)
class EstimateView:
    language: Language
    estimate: Estimate
    label: str | None = None

    def given(self, other: Estimate) -> "EstimateView":
        return replace(self, estimate=other)

    def at(self, tally: Tally) -> "EstimateView":
        """The same way of estimating, applied to other games."""
        like = self.estimate
        return self.given(estimate(tally, like.prior, like.mass, like.kind, like.draw_rule))

    def of(self, belief: Beta) -> "EstimateView":
        """For wording and drawing another belief, such as current form, in the same way."""
        region = credible_region(belief, self.estimate.mass, self.estimate.kind)
        return self.given(
            replace(self.estimate, posterior=belief, region=region, form=None, unsaved=Tally())
        )

    def percent(self, share: float, *, exact: bool = False) -> str:
        """A rate, as precisely as this estimate's interval calls for."""
        region, mean = self.estimate.region, self.estimate.mean
        width = max(region[-1].high, mean) - min(region[0].low, mean)
        return percent(share, decimals_to_resolve(width, mean), exact=exact)

    @property
    def mean(self) -> str:
        return self.percent(self.estimate.mean)

    @property
    def next_win(self) -> str:
        return self._ahead.mean

    @property
    def _ahead(self) -> "EstimateView":
        belief = self.estimate.next_game
        return self if belief == self.estimate.posterior else self.of(belief)

    @property
    def tally(self) -> str:
        return tally_text(self.language, self.estimate.tally)

    @property
    def level(self) -> str:
        return f"{plain(100 * self.estimate.mass)}%"

    @property
    def region(self) -> str:
        _ = self.language
        # A highest-density region may truly reach the edge. A central one never does.
        exact = self.estimate.kind == "hdi"
        spans = (
            _(
                "{low} to {high}",
                low=self.percent(low, exact=exact),
                high=self.percent(high, exact=exact),
            )
            for low, high in self.estimate.region
        )
        return _(" or ").join(spans)

    @property
    def headline(self) -> str:
        _ = self.language
        if self.counts_halves:
            headline = _("{chance} expected score in the next game", chance=self.next_win)
        else:
            headline = _("{chance} to win the next game", chance=self.next_win)
        return (
            _("{estimate}, on current form", estimate=headline) if self.estimate.form else headline
        )

    @property
    def headline_of_all_seasons(self) -> str:
        """For a reply that leads with one season, on which this does not rest."""
        _ = self.language
        if self.estimate.form:
            return _("{estimate} (all time: {tally})", estimate=self.headline, tally=self.tally)
        return _(
            "{estimate}, going by all seasons ({tally})", estimate=self.headline, tally=self.tally
        )

    @property
    def counts_halves(self) -> bool:
        """If so, the mean is no longer a chance of winning."""
        return self.estimate.draw_rule is DrawRule.HALF and self.estimate.tally.draws > 0

    @property
    def summary(self) -> str:
        _ = self.language
        values = {"tally": self.tally, "region": self.region, "level": self.level}
        if form := self.estimate.form:
            return _(
                "Form is now {now} ({level} sure). The overall rate is {mean}, at {tally}.",
                now=self.of(form).region,
                mean=self.mean,
                **values,
            )
        return _("At {tally}, the true win rate is {region} ({level} sure).", **values)

    @property
    def interval_note(self) -> str:
        _ = self.language
        if self.estimate.kind == "central":
            return _(
                "The range is a {level} credible interval, with equal tails.", level=self.level
            )
        return _("The range is the {level} highest-density interval.", level=self.level)

    @property
    def notes(self) -> list[str]:
        return draw_notes(self.language, self.estimate.tally.draws, self.estimate.draw_rule)

    @property
    def data(self) -> dict[str, object]:
        estimate, region = self.estimate, self.estimate.region
        return {
            "wins": estimate.tally.wins,
            "losses": estimate.tally.losses,
            "draws": estimate.tally.draws,
            "mean": estimate.mean,
            "next_win": estimate.next_game.mean,
            "interval": region[0] if len(region) == 1 else None,
        }

    def header(self, subtitle: str | None = None) -> Header:
        _ = self.language
        return Header(
            name=self.label,
            tally=self.tally,
            subtitle=subtitle
            or _("{level} sure: {region}", level=self.level, region=self._ahead.region),
            number=self.next_win,
            caption=_("expected score") if self.counts_halves else _("to win the next game"),
        )

    def picture(self, header: Header | None = None) -> Picture:
        _ = self.language
        estimate = self.estimate
        if self._ahead is not self:
            return self.picture_of_the_next_game(estimate.next_game, header or self.header())
        spec = PosteriorSpec(
            header=header or self.header(),
            axis_label=_("true win rate"),
            posterior=estimate.posterior,
            region=estimate.region,
            prior=estimate.prior.distribution,
            prior_label=_("prior, β = {beta}", beta=plain(estimate.prior.beta)),
            mean=Marker(estimate.mean, _("mean")),
            map=None if estimate.map is None else Marker(estimate.map, "MAP"),
            mle=None if estimate.mle is None else Marker(estimate.mle, "MLE"),
        )
        alt_text = _(
            "The posterior curve of the true win rate after {tally}. Its mean is {mean}, "
            "and the shaded {level} covers {region}.",
            tally=self.tally,
            mean=self.next_win,
            level=self.level,
            region=self.region,
        )
        return Picture(spec, alt_text)

    def picture_of_the_next_game(self, belief: Beta, header: Header) -> Picture:
        """For when more than the tally bears on it."""
        _ = self.language
        ahead = self.of(belief)
        spec = PosteriorSpec(
            header=header,
            axis_label=_("true chance in the next game"),
            posterior=belief,
            region=ahead.estimate.region,
            prior=belief,  # which hides it
            prior_label="",
            mean=Marker(belief.mean, _("mean")),
            map=None,
            mle=Marker(self.estimate.mean, _("overall")) if self.estimate.form else None,
        )
        alt_text = _(
            "A curve of the true chance of winning the next game. Its mean is {mean}.",
            mean=ahead.mean,
        )
        return Picture(spec, f"{alt_text} {header.subtitle}")

    def trend(self, history: History, header: Header | None = None) -> Picture:
        _ = self.language
        path = [self.at(tally).estimate for tally in running_tallies(history, _MOST_POINTS)]
        spec = TrendSpec(
            header=header or self.header(),
            axis_label=_("games played"),
            band_label=_("{level} band", level=self.level),
            points=tuple(TrendPoint(step.tally.games, step.mean, step.region[0]) for step in path),
        )
        alt_text = _(
            "The estimated win rate after each game, with its {level} band. "
            "It starts at {before} and ends at {after}, where the band covers {region}.",
            level=self.level,
            before=self.percent(path[0].mean),
            after=self.mean,
            region=self.region,
        )
        return Picture(spec, alt_text)
