"""Describes the picture of a posterior moving game by game."""

from commands.kit.reply import Picture
from commands.kit.wording.estimates import EstimateView
from core.models import History
from core.plots.specs import MovementSpec, Step
from core.stats.progress import running_tallies, spread_evenly

_MOST_CURVES = 32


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
    steps = tuple(Step(each.header(subtitle), each.estimate.posterior) for each in views)
    alt_text = _(
        "Posterior curves of the true win rate, from {first} to {last}. "
        "The chance of winning the next game goes from {before} to {after}.",
        first=views[0].tally,
        last=view.tally,
        before=views[0].next_win,
        after=view.next_win,
    )
    return Picture(MovementSpec(_("true win rate"), steps, animated), alt_text)
