"""Words for the three questions that /streak answers."""

from commands.kit.language import Language
from commands.kit.reply import Fact, Line, Section
from commands.kit.wording.estimates import EstimateView
from commands.kit.wording.numbers import brief_chance, chance, plain
from commands.kit.wording.phrases import streak_text
from core.stats.runs import StreakChances


def brief_answers(view: EstimateView, chances: StreakChances, *, asked_within: bool) -> list[Line]:
    _, (theta, log10) = view.language, next(iter(chances.log10_at_rates.items()))
    values = {"length": chances.streak.length, "rate": plain(100 * theta), "games": chances.games}
    if chances.streak.winning:
        run, more = _("{length:,} won at a {rate}% rate", **values), chances.log10_more_wins
    else:
        run, more = _("{length:,} lost at a {rate}% rate", **values), chances.log10_more_losses
    lines: list[Line] = [
        Fact(_("{count:,} more in a row", count=chances.more), brief_chance(_, more)),
        Fact(run, brief_chance(_, log10)),
    ]
    if asked_within:
        possible = chances.games >= chances.streak.length
        within = brief_chance(_, chances.log10_within) if possible else _("impossible")
        lines.append(Fact(_("Somewhere in {games:,} games", **values), within))
    return lines


def answer_sections(view: EstimateView, chances: StreakChances) -> list[Section]:
    _ = view.language
    run = streak_text(_, chances.streak)
    at_rates = [
        Fact(_at_rate(_, theta), chance(_, log10))
        for theta, log10 in chances.log10_at_rates.items()
    ]
    within = _.plural(
        "Such a run in {count} game?", "Such a run somewhere in {count} games?", chances.games
    )
    return [
        Section(_("Will it continue?"), _continuing(view, chances)),
        Section(_("The chance of {run}", run=run), at_rates),
        Section(within, [_within(_, chances)]),
    ]


def _continuing(view: EstimateView, chances: StreakChances) -> list[Fact]:
    _, posterior, more = view.language, view.estimate.posterior, chances.more
    if chances.streak.winning:
        facts = [
            Fact(_("Winning the next game"), view.next_win),
            Fact(_("Winning the next {count:,}", count=more), chance(_, chances.log10_more_wins)),
        ]
    else:
        facts = [
            Fact(_("Losing the next game"), view.percent(posterior.mirrored().mean)),
            Fact(
                _("Losing the next {count:,}", count=more),
                chance(_, chances.log10_more_losses),
            ),
        ]
    return facts if more > 1 else facts[:1]


def _within(_: Language, chances: StreakChances) -> Line:
    if chances.games < chances.streak.length:
        return _("Impossible: the run is longer than that.")
    basis = _("Going by this record") if chances.theta is None else _at_rate(_, chances.theta)
    return Fact(basis, chance(_, chances.log10_within))


def _at_rate(_: Language, theta: float) -> str:
    return _("At a {rate}% win rate", rate=plain(100 * theta))
