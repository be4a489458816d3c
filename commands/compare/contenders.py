"""One of the things being compared, and the words for its record and its ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from commands.kit import Language
from commands.kit.reply import Fact, Section
from commands.wording.estimates import EstimateView
from commands.wording.fitting import fitted_sections
from commands.wording.numbers import whole
from core.ratings.performance import Performance
from core.stats.estimate import Estimate

LONGEST_NAME = 24

_NOTABLE_RATING_GAP = 20  # worth about 3 points of win rate
_RATED_SHARE = 0.5  # of a side's games, for its performance to speak for all of them


@dataclass(frozen=True)
class Contender:
    name: str  # short enough for a sentence
    key: object  # what JSON calls it, in any language
    estimate: Estimate
    performance: Performance | None
    of_trials: bool = False  # such as visits to a page, and not games

    def view(self, _: Language) -> EstimateView:
        return EstimateView(_, self.estimate)

    def tally(self, _: Language) -> str:
        tally = self.estimate.tally
        if self.of_trials:
            return _("{part:,} of {whole:,}", part=tally.wins, whole=tally.games)
        return self.view(_).tally

    def summary(self, _: Language) -> str:
        view = self.view(_)
        return _(
            "{rate} ({region}) from {tally}",
            rate=view.next_win,
            region=view.region,
            tally=self.tally(_),
        )

    def data(self, _: Language) -> dict[str, object]:
        rated = self.performance
        return {
            "name": self.key,
            **self.view(_).data,
            "map": self.estimate.map,
            "average_opponent": rated and rated.average_opponent,
            "average_rating": rated and rated.average_own,
            "performance": rated and rated.rating,
        }


def can_pool(*sides: Contender) -> bool:
    """Whether a prior may be centred on the joint rate. It makes an unbeaten side look certain."""
    return all(min(side.estimate.counted) > 0 for side in sides)


def uneven_opposition(sides: Sequence[Contender]) -> list[Performance]:
    """Each side's performance, if their opponents differ enough for win rates to mislead."""
    rated = [
        side.performance
        for side in sides
        if side.performance and side.performance.games >= _RATED_SHARE * side.estimate.tally.games
    ]
    averages = [each.average_opponent for each in rated]
    uneven = len(rated) > 1 and max(averages) - min(averages) >= _NOTABLE_RATING_GAP
    return rated if uneven else []


def rating_sections(_: Language, sides: Sequence[Contender]) -> list[Section]:
    facts = [
        Fact(side.name, _performance_text(_, side.performance, brief=len(sides) > 2))
        for side in sides
        if side.performance
    ]
    return fitted_sections(_, _("Allowing for opponents"), facts)


def rating_notes(_: Language, sides: Sequence[Contender]) -> list[str]:
    if not any(side.performance for side in sides):
        return []
    notes = [
        _("Performance is the rating that would expect these results against these opponents.")
    ]
    unrated = sum(
        side.estimate.tally.games - side.performance.games for side in sides if side.performance
    )
    if unrated:
        notes.append(
            _.plural(
                "It leaves out {count} game with no opponent's rating.",
                "It leaves out {count} games with no opponent's rating.",
                unrated,
            )
        )
    return notes


def roughly(games: int) -> int:
    """A projected number of games, to the two digits that it deserves."""
    return int(float(f"{games:.2g}"))


def _performance_text(_: Language, rated: Performance, *, brief: bool) -> str:
    text = _(
        "performance {rating} ± {reach}, average opponent {opponent}",
        rating=whole(rated.rating),
        reach=whole(rated.interval(0.95).high - rated.rating),
        opponent=whole(rated.average_opponent),
    )
    if brief or rated.average_own is None:
        return text
    return _("{text}, own rating {own}", text=text, own=whole(rated.average_own))
