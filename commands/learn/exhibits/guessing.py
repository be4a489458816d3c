"""Exhibits on guessing a coin, and on the Bayes error."""

from commands.kit import Language
from commands.kit.reply import Picture
from commands.learn.exhibits.parts import bar, bars_picture, heading
from commands.learn.model import Exhibit
from commands.wording.numbers import percent, plain
from commands.wording.phrases import listed
from core.lessons.coin import CHANCE_OF_HEADS, ROUNDS, flip
from core.lessons.examples import chance_seen_before, mirrored_bayes_error
from core.plots.specs import AccuracySpec, CellsSpec, CurvesSpec, Marker, NamedCurve, ShareBar
from core.stats.beta import Beta
from core.stats.guessing import MixedGuess, best_guess

_P = CHANCE_OF_HEADS
_MANY_FLIPS = 1_000
_WINNERS = Beta(6, 3)  # their share of the board at half time
_ROWS, _INPUTS = 1_000, (5, 10, 15, 20)


def coin(_: Language) -> Exhibit:
    bars = [bar(_("Heads"), _P, decimals=0), bar(_("Tails"), 1 - _P, emphasised=True, decimals=0)]
    header = heading(_("A biased coin"), _("no flip remembers the last"))
    return Exhibit(bars_picture(_, header, _("chance on each flip"), bars), _coin_figures())


def two_rules(_: Language) -> Exhibit:
    flips = flip(0, _MANY_FLIPS)
    bars = [
        bar(_("Always back the favourite"), flips.favourite_right / _MANY_FLIPS),
        bar(_("Probability matching"), flips.matching_right / _MANY_FLIPS, emphasised=True),
    ]
    header = heading(_("Two rules, one coin"), _("{count:,} simulated flips", count=_MANY_FLIPS))
    figures = {
        "flips": f"{_MANY_FLIPS:,}",
        "best_run": bars[0].value,
        "matching_run": bars[1].value,
    }
    return Exhibit(bars_picture(_, header, _("guesses right"), bars), _coin_figures() | figures)


def four_cells(_: Language, q: float) -> Exhibit:
    guess = MixedGuess(_P, q)
    cells = tuple(
        percent(guess.cell(wins=heads, guesses_win=calls_heads), 0, exact=True)
        for calls_heads in (True, False)
        for heads in (True, False)
    )
    accuracy = percent(guess.accuracy, 0)
    header = heading(
        f"p = {plain(_P)}, q = {plain(q)}", _("blue cells are hits"), accuracy, _("guesses right")
    )
    outcomes = Marker(_P, _("lands heads")), Marker(1 - _P, _("lands tails"))
    guesses = Marker(q, _("call heads")), Marker(1 - q, _("call tails"))
    names = (f"{call.label} / {outcome.label}" for call in guesses for outcome in outcomes)
    alt_text = _(
        "Four cells, each as large as its chance: {cells}",
        cells=listed(_, (f"{name} {cell}" for name, cell in zip(names, cells, strict=True))),
    )
    figures = {"q": plain(q), "both_heads": cells[0], "both_tails": cells[-1], "accuracy": accuracy}
    return Exhibit(Picture(CellsSpec(header, outcomes, guesses, cells), alt_text), figures)


def straight_line(_: Language) -> Exhibit:
    figures = _coin_figures()
    spec = AccuracySpec(
        header=heading(
            f"p = {plain(_P)}", _("accuracy is a straight line"), figures["best"], _("at best")
        ),
        axis_label=_("how often you call heads, q"),
        chance=_P,
        best=Marker(1, f"q = 1: {figures['best']}"),
        matching=Marker(_P, f"q = p: {figures['matching']}"),
        chosen=None,
        bayes_error=best_guess(_P).bayes_error,
        bayes_error_label=_("Bayes error {error}", error=figures["error"]),
    )
    alt_text = _(
        "A straight line that rises through {matching} at q = p to {best} at q = 1.", **figures
    )
    return Exhibit(Picture(spec, alt_text), figures)


def overlapping_classes(_: Language) -> Exhibit:
    error = percent(mirrored_bayes_error(_WINNERS))
    curves = (
        NamedCurve(_("games won"), _WINNERS, "main"),
        NamedCurve(_("games lost"), _WINNERS.mirrored(), "second"),
    )
    header = heading(_("Two classes"), _("a made-up example"), error, _("Bayes error"))
    spec = CurvesSpec(header, _("possession, x"), curves, overlap=Marker(0.5, _("errors")))
    alt_text = _(
        "Curves of possession in games won and games lost. Their overlap makes {error} of "
        "guesses wrong.",
        error=error,
    )
    return Exhibit(Picture(spec, alt_text), {"error": error})


def unseen_cases(_: Language) -> Exhibit:
    chances = {inputs: chance_seen_before(inputs, _ROWS) for inputs in _INPUTS}
    bars = [
        ShareBar(_("{count} yes-or-no inputs", count=inputs), seen, percent(seen))
        for inputs, seen in chances.items()
    ]
    header = heading(
        _("Has this case come up before?"), _("in a table of {count:,} rows", count=_ROWS)
    )
    figures = {
        "inputs": str(_INPUTS[-1]),
        "mixes": f"{2 ** _INPUTS[-1]:,}",
        "rows": f"{_ROWS:,}",
        "seen": bars[-1].value,
    }
    return Exhibit(bars_picture(_, header, _("chance of an exact match"), bars), figures)


def _coin_figures() -> dict[str, str]:
    best = best_guess(_P)
    return {
        "p": percent(_P, 0),
        "rounds": str(ROUNDS),
        "best": percent(best.accuracy, 0),
        "matching": percent(MixedGuess(_P, _P).accuracy, 0),
        "error": percent(best.bayes_error, 0),
    }
