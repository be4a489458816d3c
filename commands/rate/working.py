"""The formulas behind an estimate, with its numbers filled in."""

import math
from fractions import Fraction

from commands.kit.reply import Section
from commands.wording.estimates import EstimateView
from commands.wording.numbers import raised, scientific
from core.stats.beta import Beta
from core.stats.estimate import Estimate

_MOST_GAMES_FOR_A_FRACTION = 1_000
_LARGEST_DENOMINATOR = 100_000


def working_sections(view: EstimateView) -> list[Section]:
    _ = view.language
    estimate = view.estimate
    prior, posterior = estimate.prior.distribution, estimate.posterior
    wins, losses = estimate.counted
    ways = f"C({_number(wins + losses)}, {_number(wins)})"
    ratio = f"B({_parameters(posterior)}) / B({_parameters(prior)})"
    return [
        Section(_("1. Prior"), [f"P(θ) = Beta({_parameters(prior)})", f"= {_density(prior)}"]),
        Section(_("2. Likelihood"), [f"P(D|θ) = {ways} {_kernel(wins, losses)}".rstrip()]),
        Section(
            _("3. Evidence"),
            ["P(D) = ∫ P(D|θ) P(θ) dθ", f"= {ways} {ratio}", _evidence(estimate)],
        ),
        Section(
            _("4. Posterior"),
            [
                "P(θ|D) = P(D|θ) P(θ) / P(D)",
                f"= Beta({_parameters(posterior)})",
                f"= {_density(posterior)}",
            ],
        ),
        Section(_("5. Estimates"), [_mle(view), _map(view), _mean(view)]),
    ]


def _mle(view: EstimateView) -> str:
    _ = view.language
    (wins, losses), mle = view.estimate.counted, view.estimate.mle
    if mle is None:
        return _("MLE = 0/0, which is undefined")
    return f"MLE = {_number(wins)}/{_number(wins + losses)} = {view.percent(mle, exact=True)}"


def _map(view: EstimateView) -> str:
    _ = view.language
    posterior, peak = view.estimate.posterior, view.estimate.map
    if peak is None:
        return _("MAP is undefined, as the curve has no single peak")
    rate = view.percent(peak, exact=True)
    if not posterior.is_peaked:
        return _("MAP = {rate}, as the curve is highest at that edge", rate=rate)
    a, b = posterior.a, posterior.b
    formula = f"({_number(a)}−1)/({_number(a)}+{_number(b)}−2)"
    return f"MAP = {formula} = {_number(a - 1)}/{_number(a + b - 2)} = {rate}"


def _mean(view: EstimateView) -> str:
    _ = view.language
    a, b = view.estimate.posterior.a, view.estimate.posterior.b
    formula = f"{_number(a)}/({_number(a)}+{_number(b)})"
    return _("mean") + f" = {formula} = {_number(a)}/{_number(a + b)} = {view.mean}"


def _evidence(estimate: Estimate) -> str:
    rounded = _from_log(estimate.log_evidence)
    before = _exact_coefficient(estimate.prior.distribution)
    after = _exact_coefficient(estimate.posterior)
    if before and after:
        wins, losses = map(int, estimate.counted)  # whole, since both coefficients are exact
        exact = Fraction(math.comb(wins + losses, wins) * before, after)
        if exact.denominator == 1:
            return f"= {exact}"
        if exact.denominator <= _LARGEST_DENOMINATOR:
            return f"= {exact} ≈ {rounded}"
    return f"≈ {rounded}"


def _density(belief: Beta) -> str:
    """For Beta(30, 2): 930 θ²⁹(1−θ)."""
    exact = _exact_coefficient(belief)
    coefficient = str(exact) if exact and exact < 10**9 else _from_log(-belief.log_normaliser)
    return f"{coefficient} {_kernel(belief.a - 1, belief.b - 1)}".rstrip()


def _exact_coefficient(belief: Beta) -> int | None:
    """1 / B(a, b), when it is a whole number that is cheap to find."""
    a, b = int(belief.a), int(belief.b)
    if (a, b) != (belief.a, belief.b) or a + b > _MOST_GAMES_FOR_A_FRACTION:
        return None
    return (a + b - 1) * math.comb(a + b - 2, a - 1)


def _kernel(theta_power: float, rest_power: float) -> str:
    return (_power("θ", theta_power) + _power("(1−θ)", rest_power)).rstrip()


def _power(base: str, exponent: float) -> str:
    if exponent in (0, 1):
        return base if exponent else ""
    if exponent == int(exponent):
        return base + raised(_number(exponent))
    return f"{base}^({_number(exponent).replace('-', '−')}) "


def _from_log(natural_log: float) -> str:
    log10 = natural_log / math.log(10)
    return f"{10**log10:.4g}" if -4 < log10 < 3.99 else scientific(log10, digits=4)


def _parameters(belief: Beta) -> str:
    return f"{_number(belief.a)}, {_number(belief.b)}"


def _number(value: float) -> str:
    """Without thousands separators, which would be confused with the commas of Beta(a, b)."""
    return f"{value:.12g}"
