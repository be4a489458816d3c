"""“What is a win rate?”, first half: from wins ÷ games to MAP."""

from commands.kit import N_
from commands.learn.exhibits import likelihood, posterior
from commands.learn.model import Chapter, Knob, Page

_BETAS = {float(beta): f"β = {beta}" for beta in (1, 2, 5, 10, 20)}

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

CHAPTERS = (
    Chapter(N_("A perfect record"), [_STREAK]),
    Chapter(N_("Likelihood and the MLE"), [_LIKELIHOOD, _MLE, _THREE]),
    Chapter(N_("Priors and Bayes' theorem"), [_BAYES, _CONJUGATE]),
    Chapter(N_("MAP and its limits"), [_MAP, _SCEPTIC, _VETERAN]),
)
