"""The pages of “What is a win rate?”."""

from commands.kit.language import N_
from commands.learn.exhibits import beyond, likelihood, posterior
from commands.learn.model import Activity, Chapter, Knob, Page

_BETAS = {float(beta): f"β = {beta}" for beta in (1, 2, 5, 10, 50)}

_STREAK = Page(
    "streak",
    N_("Can a win rate be 100%?"),
    [
        N_(
            "By June 2017, the 14-year-old Sota Fujii had played 28 games of professional shogi "
            "and won them all. Divide wins by games, and his win rate is {raw}."
        ),
        N_(
            "Taken as a forecast, that says he can never lose, to anyone. The same sum says so of "
            "a beginner who has won once."
        ),
        N_(
            "A record is only evidence. What we want is the true win rate behind it, which we "
            "will call θ."
        ),
    ],
    likelihood.raw_rates,
    "rate",
    {"wins": 28, "losses": 0},
)
_LIKELIHOOD = Page(
    "likelihood",
    N_("Suppose a θ, then ask how likely the record is"),
    [
        N_(
            "If each game is won with chance θ, then 28 wins in a row has chance θ²⁸. This is the "
            "likelihood of that θ."
        ),
        N_(
            "For an even player, θ = 0.5, it is {even}. For a very strong one, θ = 0.9, it is "
            "{strong}."
        ),
        N_("So the streak all but rules out an even player, yet it does not need a perfect one."),
    ],
    likelihood.two_suppositions,
    "streak",
    {"length": 28, "theta": 0.9},
)
_MLE = Page(
    "mle",
    N_("The likelihood peaks at wins ÷ games"),
    [
        N_(
            "Try every θ and you get a curve. For w wins and l losses it is θʷ(1−θ)ˡ, and its "
            "peak is the maximum likelihood estimate, or MLE."
        ),
        N_(
            "The slope of its logarithm is w/θ − l/(1−θ). That is zero at θ = w/n, where n = w + "
            "l. So the everyday win rate is the MLE: {other_mle} for 6–4."
        ),
        N_("With no losses the curve climbs all the way to the edge, and the MLE is {mle}."),
    ],
    likelihood.peaks,
    "rate",
    {"wins": 6, "losses": 4},
)
_THREE = Page(
    "three",
    N_("Three games fool the MLE"),
    [
        N_(
            "Win three games out of three and the MLE is {mle}, just as at 28–0. Yet an even "
            "player starts that way {luck} of the time."
        ),
        N_(
            "Lose the fourth and it drops to {after_loss}. Your skill did not change that much in "
            "one game."
        ),
        N_(
            "The curves are wide, so many rates fit. The MLE keeps only the peak, and ignores all "
            "that we knew about players beforehand."
        ),
    ],
    likelihood.three_games,
    "rate",
    {"wins": 3, "losses": 0},
)
_BAYES = Page(
    "bayes",
    N_("Bayes' theorem adds what we already knew"),
    [
        N_(
            "Before any game, we think middling rates are commoner than extreme ones. That belief "
            "is the prior, P(θ). Bayes' theorem updates it with the record D:"
        ),
        N_("P(θ|D) = P(D|θ) P(θ) / P(D)"),
        N_(
            "The result is the posterior: likelihood times prior, scaled so that its area is 1. "
            "For 3–0 it is a compromise that peaks at {peak}."
        ),
    ],
    posterior.bayes,
    "rate",
    {"wins": 3, "losses": 0, "working": True},
)
_CONJUGATE = Page(
    "conjugate",
    N_("A Beta prior turns the update into addition"),
    [
        N_(
            "The prior Beta(β, β) has the shape θᵝ⁻¹(1−θ)ᵝ⁻¹. The larger β is, the more firmly it "
            "expects an even player."
        ),
        N_(
            "The likelihood is also powers of θ and 1−θ, so multiplying just adds the exponents, "
            "and gives Beta(β + w, β + l). A prior that keeps its family like this is called "
            "conjugate."
        ),
        N_("With β = 2, Fujii's posterior is {posterior}."),
    ],
    posterior.priors,
    "rate",
    {"wins": 28, "losses": 0, "beta": 2},
)
_MAP = Page(
    "map",
    N_("MAP: the peak of the posterior"),
    [
        N_(
            "The most probable θ after the games is the maximum a posteriori estimate, or MAP: (w "
            "+ β − 1) / (n + 2β − 2)."
        ),
        N_(
            "At β = 2, that adds one imaginary win and one imaginary loss, which is known as "
            "Laplace smoothing. Fujii gets {laplace}: superb, but beatable."
        ),
        N_("The picture shows β = {beta}, where MAP is {chosen}."),
    ],
    posterior.map_estimate,
    "rate",
    {"wins": 28, "losses": 0},
    knob=Knob(_BETAS, usual=2),
)
_SCEPTIC = Page(
    "sceptic",
    N_("A firmer prior takes more convincing"),
    [
        N_(
            "Professionals are closely matched, so you might choose β = 10. That adds nine wins "
            "and nine losses, and MAP falls to {sceptic}."
        ),
        N_(
            "No β is the correct one. It is an assumption, so state it and see how much it "
            "matters. With enough games, it hardly does."
        ),
        N_("The picture shows β = {beta}, where MAP is {chosen}."),
    ],
    posterior.map_estimate,
    "rate",
    {"wins": 28, "losses": 0, "beta": 10},
    knob=Knob(_BETAS, usual=10),
)
_VETERAN = Page(
    "veteran",
    N_("One number hides how sure we are"),
    [
        N_(
            "A veteran is 199–99 and a newcomer is 3–1. At β = 2 they have exactly the same MAP, "
            "{map}."
        ),
        N_(
            "But we can be 95% sure that the veteran's true rate is {veteran}, while for the "
            "newcomer we can say only {newcomer}."
        ),
        N_("The difference is in the width of the curve, and a peak has no width."),
    ],
    posterior.veteran_and_newcomer,
    "compare",
    {"a": "199-99", "b": "3-1"},
)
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
    Chapter(N_("A perfect record"), [_STREAK]),
    Chapter(N_("Likelihood and the MLE"), [_LIKELIHOOD, _MLE, _THREE]),
    Chapter(N_("Priors and Bayes' theorem"), [_BAYES, _CONJUGATE]),
    Chapter(N_("MAP and its limits"), [_MAP, _SCEPTIC, _VETERAN]),
    Chapter(N_("The whole posterior"), [_EVIDENCE, _MOVEMENT]),
    Chapter(N_("Gibbs sampling"), [_GIBBS]),
    Chapter(N_("Back to the real world"), [_LATER, _LIMITS]),
    Chapter(N_("Quiz"), [_QUIZ]),
)
