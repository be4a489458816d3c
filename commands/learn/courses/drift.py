"""“What is a win rate?”, the chapter on a rate that moves and on judging forecasts."""

from commands.kit import N_
from commands.learn.exhibits import forecasts
from commands.learn.model import Chapter, Knob, Page

_DRIFT = Page(
    "drift",
    N_("Skill moves, and the total lags behind"),
    [
        N_(
            "We generated a player whose true rate is 45% for 500 games, then 70% for 100. With "
            "one fixed θ, the next game is {overall}: the old games outvote the new."
        ),
        N_(
            "So let θ drift. Before each game, blur the posterior a little, and then update it as "
            "usual. Old games fade, and the answer becomes {form}."
        ),
        N_("The price is a wider interval, since fewer games now count."),
    ],
    forecasts.improving,
    "record show",
    {"record": "LLWLLLWLLLWWWLWWWWWW"},
)

_SLUMPS = Page(
    "slumps",
    N_("Luck looks like form"),
    [
        N_(
            "This player's true rate is 55% throughout. Yet their stretches of {stretch} games "
            "run from {worst} to {best}. Every slump and hot spell here is luck."
        ),
        N_(
            "So we run a steady model beside the moving ones, and trust each as far as it has "
            "foretold the results. Form comes to {form}, beside the fixed θ's {overall}."
        ),
        N_("A change is announced only once it is over 95% likely."),
    ],
    forecasts.steady,
    "record show",
    {"record": "WLWWLLLLWLWWWWLWLWLW"},
)

_BRIER = Page(
    "brier",
    N_("Judge a forecast by its squared error"),
    [
        N_(
            "One loss does not make “70% to win” wrong. Count a win as 1 and a loss as 0, square "
            "each miss, and average over many games. That is the Brier score."
        ),
        N_(
            "For a player who wins 7 in 10, always saying 70% scores {honest}. A timid 50% scores "
            "{timid}, and a bold 90% scores {bold}. The honest chance does best."
        ),
        N_("Counting right calls could not tell 70% from 90%: both back the same player."),
    ],
    forecasts.penalties,
    "leaderboard",
    {"graded": "last 200"},
)

_CALIBRATION = Page(
    "calibration",
    N_("Does 70% happen 70% of the time?"),
    [
        N_(
            "This player drifts between 25% and 75% over 2,000 games. We forecast each game from "
            "earlier ones only. Honest forecasts lie on the diagonal."
        ),
        N_(
            "The last 5 games chase luck, so they are too bold, and score {short}. All the games "
            "miss the drift, and score {whole}. The last 50 score {medium}."
        ),
        N_("Even the true chances score {best}. Good forecasts win by little, over many games."),
    ],
    forecasts.calibrated,
    "leaderboard",
    {"graded": "last 200"},
    knob=Knob(forecasts.MEMORIES, usual=forecasts.SHORT),
)

CHAPTER = Chapter(N_("Drift, and judging a forecast"), [_DRIFT, _SLUMPS, _BRIER, _CALIBRATION])
