"""Presents a record's current form, and its rating over time."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from commands.kit.reply import Fact, Line, Picture
from commands.wording.estimates import EstimateView
from commands.wording.numbers import decimals_to_resolve, percent, whole
from core.games.details import Field
from core.games.model import Games
from core.models import DrawRule, Tally
from core.plots.specs import FormSpec, Header, Trail, TrendPoint
from core.ratings.form import FormPath, current_form
from core.stats.beta import Prior
from core.stats.intervals import Interval

_MOST_RATINGS = 400
_MOST_STRETCHES = 12


@dataclass(frozen=True)
class Career:
    """All that is drawn of a record, in a size that does not grow with it."""

    form: FormPath
    stretch: int  # in games
    stretches: dict[float, float]  # the plain rate in each, by its middle game
    ratings: dict[float, float]  # the player's own, by game

    @classmethod
    def of(cls, games: Games, prior: Prior, rule: DrawRule) -> Self:
        carried, size = games.history.carried.games, _stretch(len(games))
        stretches = {}
        for stop in range(len(games), size - 1, -size):
            wins, losses = Tally.of(games.results[stop - size : stop]).counted(rule)
            if wins + losses:
                stretches[carried + stop - size / 2] = wins / (wins + losses)
        own = games.numbers(Field.RATING)
        rated = np.flatnonzero(np.isfinite(own)).tolist()
        if rated:
            peak = int(np.nanargmax(own))
            rated = sorted({*rated[:: len(rated) // _MOST_RATINGS + 1], peak, rated[-1]})
        ratings = {carried + row + 0.5: float(own[row]) for row in rated}
        return cls(current_form(games, prior, rule), size, stretches, ratings)

    @property
    def data(self) -> dict[str, object]:
        form, own = self.form, [*self.ratings.values()]
        return {
            "form": {"rate": form.rate, "interval": form.interval, "p_changed": form.p_changed},
            "rating": {"first": own[0], "last": own[-1], "highest": max(own)} if own else None,
        }


@dataclass(frozen=True)
class CareerView:
    career: Career
    overall: EstimateView

    @property
    def sure(self) -> str:
        _ = self.overall.language
        low, high = map(self._percent, self.career.form.interval)
        region = _("{low} to {high}", low=low, high=high)
        return _("{level} sure: {region}", level=self.overall.level, region=region)

    @property
    def lines(self) -> list[Line]:
        _ = self.overall.language
        plain = self.overall.estimate.mle
        lines: list[Line] = [self.overall.header().subtitle]
        if self.overall.estimate.form and self.career.form.changed:
            lines.append(
                _("Form has changed: {chance} likely", chance=percent(self.career.form.p_changed))
            )
        tally = self.overall.tally
        if plain is not None:
            tally = _("{chance} ({remark})", chance=percent(plain, exact=True), remark=tally)
        lines.append(Fact(_("Win percentage"), tally))
        return lines

    @property
    def notes(self) -> list[str]:
        _ = self.overall.language
        rating = self.career.form.opposition
        if rating is None:
            return []
        return [_("Against recent opponents, rated about {rating}.", rating=whole(rating))]

    @property
    def details(self) -> list[Line]:
        _ = self.overall.language
        form = self.career.form
        lines: list[Line] = [
            self.overall.summary,
            _("Form counts recent games for more, as far as the results show a change."),
        ]
        if not self.overall.estimate.form:
            rate = _("{chance} ({remark})", chance=self._percent(form.rate), remark=self.sure)
            lines.append(Fact(_("Current form"), rate))
        if self.career.ratings:
            lines.append(Fact(_("Rating"), self._ratings))
        if strength := self.career.form.rating():
            low, high = map(whole, strength[1])
            region = _("{low} to {high}", low=low, high=high)
            text = _("{chance} ({remark})", chance=whole(strength[0]), remark=region)
            lines.append(Fact(_("Playing like a rating of"), text))
        return lines

    def picture(self, header: Header | None = None) -> Picture:
        _ = self.overall.language
        career, form = self.career, self.career.form
        rate = self._percent(form.rate)
        path = zip(form.games_played.tolist(), form.rates.tolist(), form.intervals, strict=True)
        points = [TrendPoint(games, mean, Interval(*ends.tolist())) for games, mean, ends in path]
        each = _.plural("each game", "each {count} games", career.stretch)
        band = _("form, with its {level} band", level=self.overall.level)
        if form.opposition is not None:  # the plain rates were earned against other opponents
            band = _("{band}, against a {rating}", band=band, rating=whole(form.opposition))
        rating = ""
        if career.ratings:
            rating = _("{term}: {detail}", term=_("Rating"), detail=self._ratings)
        spec = FormSpec(
            header
            or replace(self.overall.header(self.sure), number=rate, caption=_("current form")),
            _("games played"),
            band,
            tuple(points),
            _trail(each, career.stretches if form.opposition is None else {}),
            _trail(rating, career.ratings),
        )
        alt_text = _(
            "Form through the record, in hindsight. It starts at {before} and ends at {after}.",
            before=self._percent(form.rates[0]),
            after=rate,
        )
        return Picture(spec, " ".join(filter(None, [alt_text, self.sure, rating])))

    def _percent(self, rate: float) -> str:
        low, high = self.career.form.interval
        return percent(rate, decimals_to_resolve(high - low))

    @property
    def _ratings(self) -> str:
        _ = self.overall.language
        own = [*self.career.ratings.values()]
        first, last, highest = map(whole, (own[0], own[-1], max(own)))
        return _("{first} → {last} (peak {highest})", first=first, last=last, highest=highest)


def _stretch(games: int) -> int:
    """A round number of games."""
    least = max(games / _MOST_STRETCHES, 1)
    unit: int = 10 ** math.floor(math.log10(least))
    return next(size * unit for size in (1, 2, 5, 10) if size * unit >= least)


def _trail(label: str, values: dict[float, float]) -> Trail | None:
    return Trail(label, tuple(values), tuple(values.values())) if values else None
