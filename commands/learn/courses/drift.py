"""“What is a win rate?”, the chapter on a rate that moves and on judging forecasts."""

from dataclasses import replace

import numpy as np

from commands.kit import N_, Language
from commands.kit.reply import Picture
from commands.learn.pages import Chapter, Content, Knob, bars_picture, heading, view_of
from commands.wording.forecasts import calibration_picture
from commands.wording.form import Career, CareerView
from commands.wording.numbers import percent
from core import lessons
from core.games.model import Games
from core.models import DrawRule, Result, Tally
from core.plots.specs import CalibrationSpec, FormSpec, ShareBar, Trail
from core.stats.arrays import Floats
from core.stats.beta import Prior
from core.stats.scoring import calibration, score

CHAPTER = Chapter(N_("Drift, and judging a forecast"))

_SHORT, _MEDIUM, _WHOLE = 5, 50, len(lessons.WANDERING)
_MEMORIES: dict[float, str] = {
    _SHORT: N_("Last 5"),
    _MEDIUM: N_("Last 50"),
    _WHOLE: N_("All games"),
}


@CHAPTER.page(
    "drift",
    N_("Skill moves, and the total lags behind"),
    "record show",
    {"record": "LLWLLLWLLLWWWLWWWWWW"},
)
def _drift(_: Language) -> Content:
    picture, figures = _career(_, lessons.IMPROVING)
    text = [
        _(
            "We generated a player whose true rate is 45% for 500 games, then 70% for 100. With "
            "one fixed θ, the next game is {overall}: the old games outvote the new.",
            **figures,
        ),
        _(
            "So let θ drift. Before each game, blur the posterior a little, and then update it as "
            "usual. Old games fade, and the answer becomes {form}.",
            **figures,
        ),
        _("The price is a wider interval, since fewer games now count."),
    ]
    return picture, text


@CHAPTER.page(
    "slumps", N_("Luck looks like form"), "record show", {"record": "WLWWLLLLWLWWWWLWLWLW"}
)
def _slumps(_: Language) -> Content:
    picture, figures = _career(_, lessons.STEADY)
    text = [
        _(
            "This player's true rate is 55% throughout. Yet their stretches of {stretch} games "
            "run from {worst} to {best}. Every slump and hot spell here is luck.",
            **figures,
        ),
        _(
            "So we run a steady model beside the moving ones, and trust each as far as it has "
            "foretold the results. Form comes to {form}, beside the fixed θ's {overall}.",
            **figures,
        ),
        _("A change is announced only once it is over 95% likely."),
    ]
    return picture, text


@CHAPTER.page(
    "brier", N_("Judge a forecast by its squared error"), "predict", {"p": 0.7, "games": 10}
)
def _brier(_: Language) -> Content:
    def cost(chance: float, *, won: bool) -> ShareBar:
        label = N_("said {chance}, and won") if won else N_("said {chance}, and lost")
        error = score(np.array([chance]), np.array([float(won)])).brier
        return ShareBar(_(label, chance=percent(chance, 0)), error, f"{error:.2f}", not won)

    def average(said: float) -> str:
        seven_in_ten = np.repeat([1.0, 0.0], [7, 3])
        return f"{score(np.full(10, said), seven_in_ten).brier:.2f}"

    bars = [cost(chance, won=won) for chance in (0.5, 0.7, 0.9) for won in (True, False)]
    header = heading(_("What one forecast costs"), _("lower is better"))
    text = [
        _(
            "One loss does not make “70% to win” wrong. Count a win as 1 and a loss as 0, square "
            "each miss, and average over many games. That is the Brier score."
        ),
        _(
            "For a player who wins 7 in 10, always saying 70% scores {honest}. A timid 50% scores "
            "{timid}, and a bold 90% scores {bold}. The honest chance does best.",
            honest=average(0.7),
            timid=average(0.5),
            bold=average(0.9),
        ),
        _("Counting right calls could not tell 70% from 90%: both back the same player."),
    ]
    return bars_picture(_, header, _("squared error, as a share of the worst"), bars), text


@CHAPTER.page(
    "calibration",
    N_("Does 70% happen 70% of the time?"),
    "predict",
    {"p": 0.7, "games": 100},
    knob=Knob(_MEMORIES, usual=_SHORT),
)
def _calibration(_: Language, memory: float) -> Content:
    outcomes = lessons.simulate(lessons.WANDERING)
    forecasts = {each: lessons.forecasts_from_latest(outcomes, int(each)) for each in _MEMORIES}
    briers = {each: f"{score(made, outcomes).brier:.3f}" for each, made in forecasts.items()}
    best = f"{score(lessons.WANDERING, outcomes).brier:.3f}"
    subtitle = _("the true chances score {best}", best=best)
    header = heading(_(_MEMORIES[memory]), subtitle, briers[memory], _("Brier score"))
    # The first few forecasts have values of their own, which would make bins of one game.
    bins = calibration(forecasts[memory][_SHORT:], outcomes[_SHORT:])
    text = [
        _(
            "This player drifts between 25% and 75% over 2,000 games. We forecast each game by "
            "the win rate in earlier ones. Honest forecasts lie on the diagonal."
        ),
        _(
            "The last 5 games chase luck, so they are too bold, and score {short}. All the games "
            "miss the drift, and score {whole}. The last 50 score {medium}.",
            short=briers[_SHORT],
            whole=briers[_WHOLE],
            medium=briers[_MEDIUM],
        ),
        _(
            "Even the true chances score {best}. Good forecasts win by little, over many games.",
            best=best,
        ),
    ]
    picture = calibration_picture(_, header, _("the forecast"), bins)
    assert isinstance(picture.spec, CalibrationSpec)
    return replace(picture, spec=replace(picture.spec, whole_axes=True)), text


def _career(_: Language, chances: Floats) -> tuple[Picture, dict[str, str]]:
    results = "".join(Result.WIN if won else Result.LOSS for won in lessons.simulate(chances))
    career = Career.of(Games(results), Prior(), DrawRule.IGNORE)
    overall = view_of(_, Tally.of(results))
    figures = {
        "overall": overall.next_win,
        "form": percent(career.form.rate),
        "stretch": str(career.stretch),
        "worst": percent(min(career.stretches.values()), 0),
        "best": percent(max(career.stretches.values()), 0),
    }
    picture = CareerView(career, overall).picture()
    assert isinstance(picture.spec, FormSpec)
    truth = Trail(_("true win rate"), tuple(range(1, len(chances) + 1)), tuple(chances.tolist()))
    alt_text = _("{picture} A dashed line shows the true rate.", picture=picture.alt_text)
    return Picture(replace(picture.spec, truth=truth), alt_text), figures
