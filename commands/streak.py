"""/streak: will a streak continue, and how surprising was it?"""

import math
from dataclasses import replace

from commands.kit import N_, Context, Language, Topic, command
from commands.kit.reply import Fact, Line, Picture, Reply, Section
from commands.loading.subjects import Subject, load_recent, typed_subject, with_form
from commands.options import Name, Notation, PriorWeight, RunLength, Terms, suggestions
from commands.options.figures import Chance, read_chance, read_prior_mean
from commands.options.selecting import Asked
from commands.wording.estimates import EstimateView, prior_note, selection_note
from commands.wording.numbers import brief_chance, chance, plain
from commands.wording.phrases import streak_facts, streak_text
from core.errors import ShoritsuError
from core.limits import MAX_RUN
from core.models import DrawRule, History, Tally
from core.plots.specs import MovementFrame, MovementSpec
from core.stats.progress import running_tallies, spread_evenly
from core.stats.runs import StreakChances, streak_chances
from core.stats.streaks import Streak, find_streaks

_DEFAULT_THETAS = (0.5, 0.9)
_ROUND_HORIZONS = (100, 1_000)
_MOST_CURVES = 32


@command(
    "streak",
    N_("Will a streak continue, and how likely was it?"),
    topic=Topic.ESTIMATES,
    describe={
        "length": N_("Wins in a row (default: the record's current streak)"),
        "theta": N_("A true win rate to suppose, such as 70% (default: 50% and 90%)"),
        "more": N_("How many more in a row to ask about (default 5)"),
        "games": N_("How many games such a run has to turn up in"),
        "animate": N_("Draw it as a GIF, game by game"),
    },
    suggest={"record": suggestions.subjects, **suggestions.SELECTING},
    examples=[{"length": 28, "animate": True}, {"length": 10, "theta": "60%", "games": 200}],
)
async def streak(
    ctx: Context,
    length: RunLength | None = None,
    *,
    record: Notation | None = None,
    period: Name | None = None,
    beta: PriorWeight | None = None,
    prior_mean: Chance | None = None,
    theta: Chance | None = None,
    more: RunLength = 5,
    games: RunLength | None = None,
    animate: bool = False,
    where: Terms | None = None,
) -> Reply:
    _ = ctx.language
    supposed = read_chance(ctx, "theta", theta, 0.0001, 0.9999)
    if length and record is None:
        subject = typed_subject(ctx, History(Tally(wins=length)), Asked.of(ctx, period, where))
    else:
        subject = await load_recent(ctx, record, Asked.of(ctx, period, where), in_order=True)
    history, draw_rule = subject.history, subject.draw_rule.for_whole_games
    run = Streak(length) if length else _current_streak(subject)
    view = subject.view(
        ctx, subject.prior(beta, read_prior_mean(ctx, prior_mean)), draw_rule=draw_rule
    )
    view = await with_form(ctx, subject, view)
    chances = await ctx.run(
        streak_chances,
        run,
        view.estimate.next_game,
        supposed,
        _DEFAULT_THETAS if supposed is None else (supposed,),
        more,
        games or _default_games(run, history.tally),
    )

    streaks = find_streaks(history.sequence, draw_rule)
    notes = [prior_note(_, view.estimate.prior), *view.notes, *subject.notes]
    if history.tally.draws and draw_rule is DrawRule.IGNORE:
        notes.append(_("A draw neither extends a streak nor ends it."))
    notes.append(
        selection_note(_)
        if run.winning
        else _("A record picked because of a losing streak looks worse than it is.")
    )
    # A player's own run is one of many that could have come, which is what they need to hear.
    within_leads = subject.record is not None and 1 < run.length <= chances.games
    answers = brief_answers(view, chances, asked_within=games is not None and not within_leads)
    return Reply(
        label=subject.label,
        headline=_within_headline(_, chances) if within_leads else view.headline,
        lines=[view.headline if within_leads else view.summary, *answers],
        details=[
            *([view.summary] if within_leads else []),
            *answer_sections(view, chances),
            *(streak_facts(_, streaks) if history.sequence else []),
            *notes,
        ],
        picture=movement_picture(view, history, animated=animate),
        data=view.data
        | _data(chances)
        | {
            "longest_streak": streaks.longest_winning.length if history.sequence else None,
        },
    )


def _current_streak(subject: Subject) -> Streak:
    history = subject.history
    current = find_streaks(history.sequence, subject.draw_rule).current
    if current.length:
        return current
    if subject.record is None and history.carried.one_sided:  # a typed 28-0 has only one order
        return Streak(history.carried.decided, winning=history.carried.wins > 0)
    raise ShoritsuError(
        "{tally} has no wins or losses in a known order, so it has no current streak.",
        "Say how long a run to ask about in {option[length]}, or give games in order, as in WLWWW.",
        tally=history.tally,
    )


def _default_games(run: Streak, tally: Tally) -> int:
    """The record's own length if the run is only part of it, else a round number."""
    horizons = (tally.decided, *_ROUND_HORIZONS)
    return min(next((games for games in horizons if games > run.length), MAX_RUN), MAX_RUN)


def _data(chances: StreakChances) -> dict[str, object]:
    theta, log10_chance = next(iter(chances.log10_at_rates.items()))
    possible = math.isfinite(chances.log10_within)
    return {
        "length": chances.streak.length,
        "winning": chances.streak.winning,
        "theta": theta,
        "log10_chance": log10_chance,
        "more": chances.more,
        "more_wins": 10**chances.log10_more_wins,
        "more_losses": 10**chances.log10_more_losses,
        "games": chances.games,
        "run_within": 10**chances.log10_within,
        "log10_run_within": chances.log10_within if possible else None,
    }


def _within_headline(_: Language, chances: StreakChances) -> str:
    headline = _(
        "{run}: {chance} likely somewhere in {games:,} games",
        run=streak_text(_, chances.streak),
        chance=brief_chance(_, chances.log10_within),
        games=chances.games,
    )
    if chances.theta is None:
        return headline
    return _("{estimate}, at a {rate}% rate", estimate=headline, rate=plain(100 * chances.theta))


def brief_answers(view: EstimateView, chances: StreakChances, *, asked_within: bool) -> list[Line]:
    _ = view.language
    theta, log10 = next(iter(chances.log10_at_rates.items()))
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
    _ = view.language
    posterior, more = view.estimate.next_game, chances.more
    if chances.streak.winning:
        facts = [
            Fact(_("Winning the next game"), view.next_win),
            Fact(_("Winning the next {count:,}", count=more), chance(_, chances.log10_more_wins)),
        ]
    else:
        facts = [
            Fact(_("Losing the next game"), view.percent(posterior.mirrored().mean)),
            Fact(_("Losing the next {count:,}", count=more), chance(_, chances.log10_more_losses)),
        ]
    return facts if more > 1 else facts[:1]


def _within(_: Language, chances: StreakChances) -> Line:
    if chances.games < chances.streak.length:
        return _("Impossible: the run is longer than that.")
    basis = _("Going by this record") if chances.theta is None else _at_rate(_, chances.theta)
    return Fact(basis, chance(_, chances.log10_within))


def _at_rate(_: Language, theta: float) -> str:
    return _("At a {rate}% win rate", rate=plain(100 * theta))


def movement_picture(view: EstimateView, history: History, *, animated: bool) -> Picture:
    _ = view.language
    if history.sequence:
        tallies, games = running_tallies(history, _MOST_CURVES), len(history.sequence)
    else:
        tallies = [*spread_evenly(history.carried, _MOST_CURVES)[:-1], history.carried]
        games = history.carried.decided

    if not history.sequence and history.carried.wins and history.carried.losses:
        subtitle = _("order unknown: spread evenly")
    elif games < _MOST_CURVES:
        subtitle = _("one curve for each game")
    else:
        subtitle = _("{curves} curves over {games:,} games", curves=len(tallies), games=games)

    views = [view.at(tally) for tally in tallies]
    headers = [each.header(subtitle) for each in views]
    if view.estimate.form:  # the curves are of all of the games alike
        headers = [replace(header, caption=_("overall")) for header in headers]
    steps = tuple(map(MovementFrame, headers, (each.estimate.posterior for each in views)))
    alt_text = _(
        "Posterior curves of the true win rate, from {first} to {last}. "
        "The chance of winning the next game goes from {before} to {after}.",
        first=views[0].tally,
        last=view.tally,
        before=views[0].next_win,
        after=view.next_win,
    )
    return Picture(MovementSpec(_("true win rate"), steps, animated), alt_text)
