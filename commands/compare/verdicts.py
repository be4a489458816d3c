"""The verdict on two sides."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, reduce

from commands.compare.contenders import Contender, rating_text, uneven_opposition
from commands.kit.language import Language
from commands.kit.reply import Fact
from commands.kit.wording.numbers import decimals_to_resolve, percent
from core.ratings.performance import Performance
from core.stats.comparison import Comparison

_EVEN = 0.0005  # a chance this near a half favours neither side, once rounded


class Subjects(Enum):
    RECORDS = auto()  # whose ratings may not be on one scale
    GROUPS = auto()
    PERIODS = auto()  # which are over, and so cannot gain games
    HALVES = auto()  # the earlier, then the later


@dataclass(frozen=True)
class Duel:
    language: Language
    a: Contender
    b: Contender
    comparison: Comparison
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

    @property
    def chance(self) -> float:
        """That a is ahead, by whichever measure the verdict rests on."""
        if self.by_strength:
            return self.uneven[0].chance_above(self.uneven[1])
        return self.comparison.p_a_better

    @property
    def settled(self) -> bool:
        return max(self.chance, 1 - self.chance) > (1 + self.comparison.mass) / 2

    @property
    def about_equal(self) -> bool:
        return self.comparison.practically_equal and not self.uneven and not self.settled

    def ranked(self, chance: float) -> tuple[Contender, Contender, str]:
        """The favourite, the other side and the favourite's chance, given a's chance."""
        first, second = (self.a, self.b) if chance >= 0.5 else (self.b, self.a)
        return first, second, percent(max(chance, 1 - chance))

    @property
    def headline(self) -> str:
        _ = self.language
        if self.about_equal:
            return _("About equal: any difference is too small to matter")
        claim = self._improvement() if self.pairing is Subjects.HALVES else self._superiority()
        if self.by_strength:
            return _("{verdict}, allowing for opponents", verdict=claim)
        return claim

    @property
    def facts(self) -> list[Fact]:
        _ = self.language

        def joined(first: str, second: str) -> str:
            return _("{sentence} {next}", sentence=first, next=second)

        sentences = {
            _("Opponents"): self._opposition(),
            _("Gap in win rate"): self._difference(),
            _("Same MAP, different confidence"): self._same_map(),
        }
        return [Fact(term, reduce(joined, texts)) for term, texts in sentences.items() if texts]

    def points(self, difference: float) -> str:
        low, high = self.comparison.interval
        return f"{100 * difference:+.{decimals_to_resolve(high - low)}f}".replace("-", "−")

    def gap(self, first: Contender) -> tuple[str, str, str]:
        """The estimate and the ends of the interval, for `first` less the other side."""
        difference, (low, high) = self.comparison.difference, self.comparison.interval
        if first is self.b:
            difference, low, high = -difference, -high, -low
        return self.points(difference), self.points(low), self.points(high)

    def _superiority(self) -> str:
        _ = self.language
        favourite, _other, chance = self.ranked(self.chance)
        values = {"name": favourite.name, "chance": chance}
        if abs(self.chance - 0.5) < _EVEN:
            return _("Can't tell yet: each is as likely to be the better")
        if self.uneven and not self.by_strength:
            if self.settled:
                return _("{name} wins more often: {chance} likely", **values)
            return _("Can't tell yet: {chance} likely that {name} wins more often", **values)
        if self.settled:
            return _("{name} is better: {chance} likely", **values)
        return _("Can't tell yet: {chance} likely that {name} is better", **values)

    def _improvement(self) -> str:
        _, improved = self.language, percent(1 - self.chance)
        if not self.settled:
            return _("Can't tell yet: {chance} likely to have improved", chance=improved)
        if self.chance < 0.5:
            return _("Improved: {chance} likely", chance=improved)
        return _("Results have slipped: {chance} likely", chance=percent(self.chance))

    def _opposition(self) -> list[str]:
        _ = self.language
        if not self.uneven:
            return []
        gap = self.uneven[0].average_opponent - self.uneven[1].average_opponent
        tougher = self.a if gap > 0 else self.b
        lines = [
            _(
                "{name} met opponents rated {gap} higher, so the win rates alone mislead.",
                name=tougher.name,
                gap=rating_text(abs(gap)),
            )
        ]
        before, after = (rated.average_own for rated in self.uneven)
        if self.pairing is Subjects.HALVES and before is not None and after is not None:
            ends = {"before": rating_text(before), "after": rating_text(after)}
            lines.append(_("The player's own rating went from {before} to {after}.", **ends))
        if not self.by_strength:
            name, _other, chance = self.ranked(self.uneven[0].chance_above(self.uneven[1]))
            lines.append(
                _(
                    "If both sets of ratings are on one scale, "
                    "it is {chance} likely that {name} is stronger.",
                    name=name.name,
                    chance=chance,
                )
            )
        return lines

    def _difference(self) -> list[str]:
        _ = self.language
        favourite, other, chance = self.ranked(self.comparison.p_a_better)
        first, second = (self.b, self.a) if self.pairing is Subjects.HALVES else (favourite, other)
        difference, low, high = self.gap(first)
        texts = [
            _(
                "{first} minus {second} is {difference} points (95% sure: {low} to {high}).",
                first=first.name,
                second=second.name,
                difference=difference,
                low=low,
                high=high,
            )
        ]
        if self.by_strength or self.about_equal:  # otherwise the headline has this chance
            texts.append(
                _("{name} is {chance} likely to be the higher.", name=favourite.name, chance=chance)
            )
        return texts

    def _same_map(self) -> list[str]:
        _ = self.language
        surer, vaguer = sorted((self.a, self.b), key=lambda side: -sum(side.estimate.counted))
        peak, other = surer.estimate.map, vaguer.estimate.map
        if peak is None or other is None or abs(peak - other) > 1e-9:
            return []
        if surer.estimate.counted == vaguer.estimate.counted:
            return []
        return [
            _(
                "Both peak at {rate}, but "
                "{surer} lies within {narrow}, and {vaguer} anywhere in {wide}.",
                rate=percent(peak, exact=True),
                surer=surer.name,
                narrow=surer.view(_).region,
                vaguer=vaguer.name,
                wide=vaguer.view(_).region,
            )
        ]
