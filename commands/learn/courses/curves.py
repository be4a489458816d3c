"""“What is a win rate?”, second half: the whole posterior, sampling and the real world."""

from commands.kit import N_
from commands.learn.courses import drift
from commands.learn.exhibits import beyond, posterior
from commands.learn.model import Activity, Chapter, Knob, Page

_EVIDENCE = Page(
    "evidence",
    N_("One integral gives the whole posterior"),
    [
        N_(
            "Finding the peak let us ignore P(D), the evidence. To read chances off the curve we "
            "need it: the likelihood, averaged over the prior."
        ),
        N_("P(D) = ∫ θ²⁸ · 6θ(1−θ) dθ = {evidence}"),
        N_(
            "Divide by that, and the posterior is {density}. Now areas are chances: θ is {region} "
            "with 95% probability. The mean, {mean}, is the chance of winning the next game."
        ),
    ],
    posterior.whole_posterior,
    "rate",
    {"wins": 28, "losses": 0, "working": True},
)

_MOVEMENT = Page(
    "movement",
    N_("Each win moves the curve"),
    [
        N_(
            "Today's posterior is tomorrow's prior. Every win multiplies the curve by θ, which "
            "pushes it to the right and narrows it."
        ),
        N_(
            "The chance of winning the next game starts at {after_0}. It is {after_1} after one "
            "win, {after_10} after ten, and {after_28} after 28."
        ),
        N_("Each win teaches less than the one before, and no streak ever reaches certainty."),
    ],
    posterior.movement,
    "streak",
    {"length": 28, "animate": True},
    knob=Knob({0: N_("Still"), 1: N_("Animate")}, usual=0),
)

_GIBBS = Page(
    "gibbs",
    N_("When the integral can't be solved, sample"),
    [
        N_(
            "Give every player a strength, and P(D) has no closed form. Gibbs sampling avoids it: "
            "redraw each unknown in turn, given the rest, and the draws pile up in the "
            "posterior's shape."
        ),
        N_(
            "Here the leaderboard's own sampler runs on 28–0, where we know the answer. The error "
            "is the largest gap in the chance that θ is below a given value."
        ),
        N_("100 draws: off by {error_100} points, for {work_100} random numbers."),
        N_("1,000 draws: off by {error_1000} points, for {work_1000}."),
        N_("10,000 draws: off by {error_10000} points, for {work_10000}."),
        N_("Ten times the work leaves about a third of the error. MLE and MAP took one division."),
    ],
    beyond.sampler,
    "leaderboard",
    {"method": "strength"},
)

_LATER = Page(
    "later",
    N_("What happened next"),
    [
        N_(
            "Fujii won game 29 and lost game 30. From game 29 to game 200 he went {later}, or "
            "{rate}. That is outstanding, and still below our 95% range of {region}."
        ),
        N_(
            "We picked this record because it was a streak, and streaks are where luck ran well. "
            "Winners also move up to meet stronger opponents."
        ),
        N_("An interval is only as good as the model behind it."),
    ],
    beyond.what_came_next,
    "compare",
    {"a": "28-0", "b": "140-32"},
)

_LIMITS = Page(
    "limits",
    N_("What the model leaves out"),
    [
        N_(
            "We assumed one fixed θ, and games that don't affect each other. Real players "
            "improve, tire, and meet different opponents."
        ),
        N_(
            "Even the side may matter. In his first 200 games Fujii was {first} moving first and "
            "{second} moving second, so it is {chance} likely that he was better moving first."
        ),
        N_(
            "To check a record, split it by side, month or opponent, and see whether the parts "
            "agree."
        ),
    ],
    beyond.by_side,
    "compare",
    {"a": "77-10", "b": "91-22"},
)

_QUIZ = Page(
    "quiz",
    N_("Check what you have learned"),
    [
        N_(
            "At face value, 28–0 is perfect. With a mild prior, its peak is {map}, the next game "
            "is {mean}, and the true rate is probably {region}."
        ),
        N_("The quiz is short, and only you see your answers. Each comes with an explanation."),
    ],
    posterior.whole_posterior,
    "rate",
    {"wins": 28, "losses": 0},
    activity=Activity.QUIZ,
)

CHAPTERS = (
    Chapter(N_("The whole posterior"), [_EVIDENCE, _MOVEMENT]),
    Chapter(N_("Gibbs sampling"), [_GIBBS]),
    Chapter(N_("Back to the real world"), [_LATER, _LIMITS]),
    drift.CHAPTER,
    Chapter(N_("Quiz"), [_QUIZ]),
)
