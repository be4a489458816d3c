"""The verdict on two sides, and what qualifies it."""

import math
from dataclasses import dataclass
from functools import cached_property

from commands.compare.contenders import Contender, can_pool, uneven_opposition
from commands.kit import N_, Language
from commands.kit.reply import Fact, Line
from commands.wording.numbers import decimals_to_resolve, percent, points, whole
from core.analysis.splits import Subjects
from core.ratings.performance import Performance, games_to_tell_apart
from core.ratings.results import RATING_PER_LOG_ODDS
from core.stats.comparison import Comparison, MoreGames
from core.stats.evidence import Certainty, Evidence, weigh_log_odds

_EVEN = 0.0005  # a chance this near a half favours neither side, once rounded
_NOTABLE = 0.01  # a change in a chance

_Claims = dict[Certainty | None, str]  # None is for a lead that is short of a verdict

_BETTER: _Claims = {
    None: N_("Not settled, but {chance} likely that {name} is better"),
    Certainty.CANT_TELL: N_("Can't tell yet: {chance} likely that {name} is better"),
    Certainty.PROBABLY: N_("{name} is probably better: {chance} likely"),
    Certainty.CLEARLY: N_("{name} is clearly better: {chance} likely"),
}
_HIGHER: _Claims = {
    None: N_("Not settled, but {chance} likely that {name}'s rate is higher"),
    Certainty.CANT_TELL: N_("Can't tell yet: {chance} likely that {name}'s rate is higher"),
    Certainty.PROBABLY: N_("{name}'s rate is probably higher: {chance} likely"),
    Certainty.CLEARLY: N_("{name}'s rate is clearly higher: {chance} likely"),
}
_WINS_MORE: _Claims = {
    None: N_("Not settled, but {chance} likely that {name} wins more often"),
    Certainty.CANT_TELL: N_("Can't tell yet: {chance} likely that {name} wins more often"),
    Certainty.PROBABLY: N_("{name} probably wins more often: {chance} likely"),
    Certainty.CLEARLY: N_("{name} clearly wins more often: {chance} likely"),
}
_IMPROVED: _Claims = {
    None: N_("Not settled, but {chance} likely to have improved"),
    Certainty.CANT_TELL: N_("Can't tell yet: {chance} likely to have improved"),
    Certainty.PROBABLY: N_("Probably improved: {chance} likely"),
    Certainty.CLEARLY: N_("Clearly improved: {chance} likely"),
}
_SLIPPED: _Claims = {
    None: N_("Not settled, but {chance} likely that results have slipped"),
    Certainty.PROBABLY: N_("Results have probably slipped: {chance} likely"),
    Certainty.CLEARLY: N_("Results have clearly slipped: {chance} likely"),
}


def time_caution(_: Language) -> str:
    return _("Played at different times, so the cause may be a change in form.")


@dataclass(frozen=True)
class PairVerdict:
    """Which of two sides is better, in words."""

    language: Language
    a: Contender
    b: Contender
    comparison: Comparison
    rates: Evidence
    pairing: Subjects

    @cached_property
    def uneven(self) -> list[Performance]:
        return uneven_opposition([self.a, self.b])

    @property
    def by_strength(self) -> bool:
        """Whether the verdict rests on performance ratings, as win rates would mislead."""
        return bool(self.uneven) and self.pairing is not Subjects.RECORDS

    @property
    def p_a_stronger(self) -> float | None:
        first, second = self.a.performance, self.b.performance
        return first.chance_above(second) if first and second else None

    @cached_property
    def evidence(self) -> Evidence:
        """The evidence in the win rates, or in the performances if the verdict rests on those."""
        if not self.by_strength:
            return self.rates
        a, b = self.uneven
        gap, error = a.rating - b.rating, math.hypot(a.standard_error, b.standard_error)
        return weigh_log_odds(gap / RATING_PER_LOG_ODDS, error / RATING_PER_LOG_ODDS)

    @property
    def chance(self) -> float:
        return self.evidence.lead

    @property
    def even(self) -> bool:
        return abs(self.chance - 0.5) < _EVEN

    @property
    def prior_decides(self) -> bool:
        """Whether it does with no fairer estimate to show, as when a side has never lost."""
        return self.evidence.prior_decides and not can_pool(self.a, self.b)

    @property
    def grade(self) -> Certainty | None:
        return None if self.evidence.leans and not self.settled else self.evidence.certainty

    @property
    def settled(self) -> bool:
        return self.evidence.certainty is not Certainty.CANT_TELL

    @property
    def about_equal(self) -> bool:
        return self.comparison.practically_equal and not self.uneven and not self.settled

    @cached_property
    def games_to_settle(self) -> MoreGames | None:
        """The further games that would give a verdict, by whichever measure it rests on."""
        if self.settled or self.prior_decides:
            return None
        if self.by_strength:
            return games_to_tell_apart(self.uneven[0], self.uneven[1], self.comparison.mass)
        return self.comparison.games_to_settle

    def ranked(self, chance: float) -> tuple[Contender, Contender, str]:
        """The favourite, the other side and the favourite's chance, given a's chance."""
        first, second = (self.a, self.b) if chance >= 0.5 else (self.b, self.a)
        return first, second, percent(max(chance, 1 - chance))

    @property
    def headline(self) -> str:
        _ = self.language
        if self.about_equal:
            return _("About equal: any difference is too small to matter")
        if self.prior_decides and self.evidence.plain_gap:
            return _("Can't tell yet: the prior decides this")
        claim = self._improvement() if self.pairing is Subjects.HALVES else self._superiority()
        if self.by_strength:
            return _("{verdict}, allowing for opponents", verdict=claim)
        return claim

    @property
    def support(self) -> str:
        """The one sentence that goes with the headline."""
        _ = self.language
        if self.prior_decides and not self.about_equal:
            return self._by_each_prior()
        if self.by_strength:
            return self._opposition()
        return self._difference()

    @property
    def cautions(self) -> list[str]:
        """Reasons to doubt the headline, the most important first."""
        _ = self.language
        cautions = []
        if self.pairing is Subjects.GROUPS_IN_TURN and not self.about_equal:
            cautions.append(time_caution(_))
        if self.uneven and not self.by_strength:
            cautions.append(self._opposition())
        if self.evidence.certainty is Certainty.PROBABLY:
            cautions.append(_("Look often enough, and luck alone will show a gap like this."))
        return cautions

    @property
    def details(self) -> list[Line]:
        _ = self.language
        lines = list[Line]()
        if self.support != self._difference() and not self.prior_decides:
            lines.append(self._difference())
        if self.by_strength or self.about_equal:  # otherwise this chance has been given
            higher, _other, chance = self.ranked(self.rates.lead)
            lines.append(
                _("{name} is {chance} likely to be the higher.", name=higher.name, chance=chance)
            )
        elif not self.prior_decides and abs(self.rates.chance - self.chance) > _NOTABLE:
            lines += [self._by_each_prior(), _("A lead counts only as far as both priors show it.")]
        return [*lines, *self._ratings(), *self._same_map()]

    def points(self, difference: float, sign: str = "+") -> str:
        low, high = self.comparison.interval
        return points(difference, decimals_to_resolve((high - low) / 10), sign)

    def gap(self, first: Contender) -> tuple[str, str]:
        """The ends of the interval, for `first` less the other side."""
        low, high = self.comparison.interval
        if first is self.b:
            low, high = -high, -low
        return self.points(low), self.points(high)

    def _superiority(self) -> str:
        _ = self.language
        if self.even:
            return _("Can't tell yet: about 50% either way")
        favourite, _other, chance = self.ranked(self.chance)
        unfair = self.pairing is Subjects.GROUPS_IN_TURN or (self.uneven and not self.by_strength)
        claims = _WINS_MORE if unfair and not self.by_strength else _BETTER
        return _(
            (_HIGHER if self.a.of_trials else claims)[self.grade],
            name=favourite.name,
            chance=chance,
        )

    def _improvement(self) -> str:
        _ = self.language
        if self.evidence.leans and self.chance > 0.5:
            return _(_SLIPPED[self.grade], chance=percent(self.chance))
        return _(_IMPROVED[self.grade], chance=percent(1 - self.chance))

    def _by_each_prior(self) -> str:
        _ = self.language
        favourite, _other, chance = self.ranked(self.evidence.chance)
        pooled = self.evidence.pooled_chance
        return _(
            "{name} is {chance} likely to be higher, but {pooled} with the prior centred on "
            "their joint rate.",
            name=favourite.name,
            chance=chance,
            pooled=percent(pooled if favourite is self.a else 1 - pooled),
        )

    def _opposition(self) -> str:
        _ = self.language
        gap = self.uneven[0].average_opponent - self.uneven[1].average_opponent
        return _(
            "{name} met opponents rated {gap} higher, so the win rates alone mislead.",
            name=(self.a if gap > 0 else self.b).name,
            gap=whole(abs(gap)),
        )

    def _ratings(self) -> list[str]:
        _ = self.language
        if not self.uneven:
            return []
        before, after = (rated.average_own for rated in self.uneven)
        if self.pairing is Subjects.HALVES and before is not None and after is not None:
            ends = {"before": whole(before), "after": whole(after)}
            return [_("The player's own rating went from {before} to {after}.", **ends)]
        if self.by_strength:
            return []
        stronger, _other, chance = self.ranked(self.uneven[0].chance_above(self.uneven[1]))
        return [
            _(
                "If both sets of ratings are on one scale, "
                "it is {chance} likely that {name} is stronger.",
                name=stronger.name,
                chance=chance,
            )
        ]

    def _difference(self) -> str:
        _ = self.language
        difference = self.comparison.difference
        higher = self.a if difference >= 0 else self.b
        if self.even and not self.by_strength:
            low, high = self.gap(self.a)
            names = {"a": self.a.name, "b": self.b.name}
            return _(
                "{a} less {b} is {low} to {high} points (95% sure).", low=low, high=high, **names
            )
        low, high = self.gap(higher)
        return _(
            "{name} is {difference} points higher (95% sure: {low} to {high}).",
            name=higher.name,
            difference=self.points(abs(difference), sign=""),
            low=low,
            high=high,
        )

    def _same_map(self) -> list[Fact]:
        _ = self.language
        surer, vaguer = sorted((self.a, self.b), key=lambda side: -sum(side.estimate.counted))
        peak, other = surer.estimate.map, vaguer.estimate.map
        if peak is None or other is None or abs(peak - other) > 1e-9:
            return []
        if surer.estimate.counted == vaguer.estimate.counted:
            return []
        text = _(
            "Both peak at {rate}, but "
            "{surer} lies within {narrow}, and {vaguer} anywhere in {wide}.",
            rate=percent(peak, exact=True),
            surer=surer.name,
            narrow=surer.view(_).region,
            vaguer=vaguer.name,
            wide=vaguer.view(_).region,
        )
        return [Fact(_("Same MAP, different confidence"), text)]
