"""The best guess about one game, and the cost of mixing guesses."""

from commands.kit.reply import Fact, Line, Picture, Reply, Section
from commands.predict.basis import Basis
from commands.wording.numbers import percent, plain
from core.plots.specs import AccuracySpec, Marker
from core.stats.guessing import Guess, MixedGuess, best_guess


def guess_answer(basis: Basis, q: float | None) -> Reply:
    _ = basis.language
    guess = best_guess(basis.rate)
    accuracy, error = basis.percent(guess.accuracy), basis.percent(guess.bayes_error)
    headlines = {
        "win": _("Guess a win: right {accuracy} of the time", accuracy=accuracy),
        "loss": _("Guess a loss: right {accuracy} of the time", accuracy=accuracy),
        "either": _("Guess either: right {accuracy} of the time", accuracy=accuracy),
    }
    floor = (
        _("{error}. No way of guessing misses less often.", error=error)
        if basis.known
        else _("about {error}. Even knowing the true rate, you would miss that often.", error=error)
    )
    lines: list[Line] = [Fact(_("Bayes error"), error)]
    if q is not None:
        mixed = _mixed_percent(basis, MixedGuess(guess.chance, q))
        lines.append(Fact(_("Your mix"), _("right {accuracy} of the time", accuracy=mixed)))
    details: list[Line] = [Fact(_("Bayes error"), floor)]
    if q is None and guess.pick != "either" and not basis.certain:
        details.append(
            _(
                "Make that guess every time. Guessing a win {chance} of the time, "
                "to match the odds, is right only {accuracy}.",
                chance=percent(guess.chance),
                accuracy=percent(MixedGuess(guess.chance, guess.chance).accuracy),
            )
        )
    return Reply(
        headlines[guess.pick],
        lines,
        details=details,
        picture=_picture(basis, guess, q),
        data={
            "pick": guess.pick,
            "next_win": guess.chance,
            "accuracy": guess.accuracy,
            "bayes_error": guess.bayes_error,
            **({} if q is None else _mixed_data(MixedGuess(guess.chance, q))),
        },
    )


def mixing_sections(basis: Basis, q: float | None) -> list[Section]:
    if q is None:
        return []
    _ = basis.language
    guess = best_guess(basis.rate)
    mixed = MixedGuess(guess.chance, q)
    accuracy = _mixed_percent(basis, mixed)
    if guess.pick == "either":
        verdict = _("Right {accuracy} of the time, as any mix is at even odds.", accuracy=accuracy)
    elif mixed.cost == 0:
        verdict = _("Right {accuracy} of the time. That is the best guess.", accuracy=accuracy)
    else:
        verdict = _(
            "Right {accuracy} of the time, which is {cost} points less than the best guess.",
            accuracy=accuracy,
            cost=percent(mixed.cost, exact=basis.certain).removesuffix("%"),
        )

    def cell(term: str, *, wins: bool, guesses_win: bool) -> Fact:
        share = mixed.cell(wins=wins, guesses_win=guesses_win)
        never_guessed = q == (0 if guesses_win else 1)
        chance = percent(
            share, exact=never_guessed or (basis.certain and (share == 0 or q in (0, 1)))
        )
        remark = _("right") if wins == guesses_win else _("wrong")
        return Fact(term, _("{chance} ({remark})", chance=chance, remark=remark))

    cells = [
        cell(_("Win, guessed win"), wins=True, guesses_win=True),
        cell(_("Win, guessed loss"), wins=True, guesses_win=False),
        cell(_("Loss, guessed win"), wins=False, guesses_win=True),
        cell(_("Loss, guessed loss"), wins=False, guesses_win=False),
    ]
    title = _("Guessing a win {share}% of the time", share=plain(100 * q))
    return [Section(title, [verdict, *cells])]


def _mixed_percent(basis: Basis, mixed: MixedGuess) -> str:
    return percent(mixed.accuracy, exact=basis.certain and mixed.q in (0, 1))


def _mixed_data(mixed: MixedGuess) -> dict[str, object]:
    sides = {"win": True, "loss": False}
    return {
        "mixed_accuracy": mixed.accuracy,
        "cells": {
            outcome: {
                guess: mixed.cell(wins=wins, guesses_win=guesses_win)
                for guess, guesses_win in sides.items()
            }
            for outcome, wins in sides.items()
        },
    }


def _picture(basis: Basis, guess: Guess, q: float | None) -> Picture:
    _ = basis.language
    best = basis.percent(guess.accuracy)
    matching = basis.percent(MixedGuess(guess.chance, guess.chance).accuracy)
    chosen = None
    if q is not None:
        accuracy = _mixed_percent(basis, MixedGuess(guess.chance, q))
        chosen = Marker(q, _("your mix: {accuracy}", accuracy=accuracy))
    advice = {
        "win": _("always guess a win"),
        "loss": _("always guess a loss"),
        "either": _("every guess is as good"),
    }
    spec = AccuracySpec(
        header=basis.header(advice[guess.pick], best, _("of guesses are right")),
        axis_label=_("how often you guess a win, q"),
        chance=guess.chance,
        best=Marker(float(guess.pick != "loss"), _("best: {accuracy}", accuracy=best)),
        matching=Marker(guess.chance, f"q = p: {matching}"),
        chosen=chosen,
        bayes_error=guess.bayes_error,
        bayes_error_label=_("Bayes error {error}", error=basis.percent(guess.bayes_error)),
    )
    alt_text = _(
        "A straight line of accuracy against q, how often a win is guessed. "
        "It is {best} at best, and {matching} at q = p.",
        best=best,
        matching=matching,
    )
    return Picture(spec, alt_text)
