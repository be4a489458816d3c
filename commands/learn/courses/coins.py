"""“How well can anyone predict?”, first half: from a coin to the Bayes error."""

from commands.kit import N_, Language
from commands.kit.reply import Picture
from commands.learn.pages import (
    ON_THE_TABLE,
    Activity,
    Chapter,
    Content,
    Knob,
    bar,
    bars_picture,
    heading,
)
from commands.wording.numbers import percent, plain
from commands.wording.phrases import listed
from core import lessons
from core.plots.specs import AccuracySpec, CellsSpec, CurvesSpec, Marker, NamedCurve, ShareBar
from core.stats.beta import Beta
from core.stats.guessing import MixedGuess, best_guess

_COIN = Chapter(N_("A biased coin"))
_FAVOURITE = Chapter(N_("Why the favourite is best"))
_BAYES_ERROR = Chapter(N_("The Bayes error"))
CHAPTERS = _COIN, _FAVOURITE, _BAYES_ERROR

_P = lessons.CHANCE_OF_HEADS
_MANY_FLIPS = 1_000
_WINNERS = Beta(6, 3)  # their share of possession
_ROWS, _INPUTS = 1_000, (5, 10, 15, 20)

FIGURES = {
    "p": percent(_P, 0),
    "best": percent(best_guess(_P).accuracy, 0),
    "matching": percent(MixedGuess(_P, _P).accuracy, 0),
    "error": percent(best_guess(_P).bayes_error, 0),
}


@_COIN.page("coin", N_("Call a biased coin"), "predict", {"p": 0.7}, activity=Activity.COIN)
def _coin(_: Language) -> Content:
    bars = [bar(_("Heads"), _P, decimals=0), bar(_("Tails"), 1 - _P, emphasised=True, decimals=0)]
    header = heading(_("A biased coin"), _("no flip remembers the last"))
    text = [
        _(
            "This coin lands heads {p} of the time, and you know it. How many flips can you call "
            "correctly?",
            **FIGURES,
        ),
        _(
            "Play {rounds} rounds before reading on. Only you see your game. Two simple rules "
            "will call the same flips, so you can compare.",
            rounds=lessons.ROUNDS,
        ),
    ]
    return bars_picture(_, header, _("chance on each flip"), bars), text


@_COIN.page("rules", N_("The dull rule wins"), "predict", {"p": 0.7, "q": 0.7})
def _rules(_: Language) -> Content:
    flips, flips_text = lessons.flip(0, _MANY_FLIPS), f"{_MANY_FLIPS:,}"
    bars = [
        bar(_("Always back the favourite"), flips.favourite_right / _MANY_FLIPS),
        bar(_("Probability matching"), flips.matching_right / _MANY_FLIPS, emphasised=True),
    ]
    header = heading(_("Two rules, one coin"), _("{count:,} simulated flips", count=_MANY_FLIPS))
    text = [
        _(
            "It is tempting to call heads {p} of the time, mixing in tails as the coin does. That "
            "is probability matching, and in the long run it gets {matching} right.",
            **FIGURES,
        ),
        _(
            "Always backing the favourite gets {best}. Over {flips} simulated flips, it won by "
            "{best_run} to {matching_run}.",
            flips=flips_text,
            best_run=bars[0].value,
            matching_run=bars[1].value,
            **FIGURES,
        ),
        _(
            "Tails will come, but you can't know when. Every call of tails is a bet on the less "
            "likely side."
        ),
    ]
    return bars_picture(_, header, _("guesses right"), bars), text


@_FAVOURITE.page(
    "cells",
    N_("Four things can happen"),
    "predict",
    {"p": 0.7, "q": 0.5},
    knob=Knob({q: f"q = {q}" for q in (0, 0.3, 0.5, 0.7, 1)}, usual=0.7),
)
def _cells(_: Language, q: float) -> Content:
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
    text = [
        _(
            "The coin lands heads with chance p, and you call heads with chance q. Your call "
            "can't affect the coin, so each cell's chance is one times the other."
        ),
        _("You are right in two cells: both heads, pq, and both tails, (1−p)(1−q)."),
        _(
            "At q = {q}, that is {both_heads} + {both_tails} = {accuracy}.",
            q=plain(q),
            both_heads=cells[0],
            both_tails=cells[-1],
            accuracy=accuracy,
        ),
    ]
    return Picture(CellsSpec(header, outcomes, guesses, cells), alt_text), text


@_FAVOURITE.page("line", N_("Accuracy is a straight line in q"), "predict", {"p": 0.6, "q": 0.8})
def _line(_: Language) -> Content:
    spec = AccuracySpec(
        header=heading(
            f"p = {plain(_P)}", _("accuracy is a straight line"), FIGURES["best"], _("at best")
        ),
        axis_label=_("how often you call heads, q"),
        chance=_P,
        best=Marker(1, f"q = 1: {FIGURES['best']}"),
        matching=Marker(_P, f"q = p: {FIGURES['matching']}"),
        chosen=None,
        bayes_error=best_guess(_P).bayes_error,
        bayes_error_label=_("Bayes error {error}", error=FIGURES["error"]),
    )
    alt_text = _(
        "A straight line that rises through {matching} at q = p to {best} at q = 1.", **FIGURES
    )
    text = [
        _("Add those two cells and tidy up: accuracy = (2p−1)q + (1−p)."),
        _(
            "A straight line is highest at one end. If p is over a half it slopes up, so the best "
            "q is 1. No clever mixture can do better."
        ),
        _(
            "Even then you miss {error} of the flips. That floor, min(p, 1−p), is the Bayes error.",
            **FIGURES,
        ),
    ]
    return Picture(spec, alt_text), text


@_BAYES_ERROR.page(
    "classes",
    N_("A classifier faces a coin for every input"),
    "baseline",
    ON_THE_TABLE,
    activity=Activity.TABLE,
)
def _classes(_: Language) -> Content:
    error = percent(lessons.mirrored_bayes_error(_WINNERS))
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
    text = [
        _(
            "Say you predict a match's result y from the share of possession x. Each x has its "
            "own biased coin, P(y|x), and the best you can do is back its favourite."
        ),
        _(
            "Where won and lost games look alike, even that rule misses. Averaged over x, its "
            "misses are the Bayes error: {error} here.",
            error=error,
        ),
        _("No model that sees only x can beat it, however large. Only better inputs can."),
    ]
    return Picture(spec, alt_text), text


@_BAYES_ERROR.page(
    "hidden",
    N_("Real data does not reveal the Bayes error"),
    "baseline",
    ON_THE_TABLE,
    activity=Activity.TABLE,
)
def _hidden(_: Language) -> Content:
    chances = {inputs: lessons.chance_seen_before(inputs, _ROWS) for inputs in _INPUTS}
    bars = [
        ShareBar(_("{count} yes-or-no inputs", count=inputs), seen, percent(seen))
        for inputs, seen in chances.items()
    ]
    header = heading(
        _("Has this case come up before?"), _("in a table of {count:,} rows", count=_ROWS)
    )
    mixes, rows = f"{2 ** _INPUTS[-1]:,}", f"{_ROWS:,}"
    text = [
        _(
            "To work it out you need the true P(y|x) for every x. A table gives you just one flip "
            "of each coin, for the few inputs that happened to come up."
        ),
        _(
            "With {inputs} yes-or-no inputs there are {mixes} combinations. If all are equally "
            "common, a new case has a {seen} chance of matching any of {rows} rows.",
            inputs=_INPUTS[-1],
            mixes=mixes,
            seen=bars[-1].value,
            rows=rows,
        ),
        _(
            "So we count something simpler. Any rule's true error is an upper bound on the Bayes "
            "error."
        ),
    ]
    return bars_picture(_, header, _("chance of an exact match"), bars), text
