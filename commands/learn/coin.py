"""The coin game, which each member plays alone. A button holds the seed and the guesses so far."""

from dataclasses import replace
from secrets import randbelow

from commands.kit import Context, Language
from commands.kit.reply import Button, Fact, Reply, Section, action
from commands.wording.numbers import percent
from core.errors import ShoritsuError
from core.lessons.coin import CHANCE_OF_HEADS, HEADS, ROUNDS, TAILS, Flips, flip
from core.parsing.text import fold
from core.stats.guessing import MixedGuess

_SEEDS = 10**9
_LETTERS = {"h": HEADS, "表": HEADS, "t": TAILS, "裏": TAILS}


@action("learn_coin_start")
async def start(ctx: Context) -> Reply:
    return replace(_game(ctx.language, randbelow(_SEEDS), ""), private=True)


@action("learn_coin")
async def call_it(ctx: Context, seed: int, guesses: str) -> Reply:
    return _game(ctx.language, seed, guesses)


def play_typed(ctx: Context, typed: str) -> Reply:
    _ = ctx.language
    letters = [each for each in fold(typed) if each not in " ,、"]
    if len(letters) > ROUNDS or not set(letters) <= _LETTERS.keys():
        raise ShoritsuError(
            "I can't read that as calls of a coin.",
            "Give up to {rounds} letters, H for heads and T for tails: HHTHH",
            rounds=ROUNDS,
        )
    guesses = "".join(_LETTERS[letter] for letter in letters)
    return replace(_game(_, randbelow(_SEEDS), guesses), private=True)


def _game(_: Language, seed: int, guesses: str) -> Reply:
    flips, played = flip(seed, len(guesses)), len(guesses)
    lines = []
    if played >= ROUNDS:
        headline = _("You got {right} of {rounds} right", right=flips.right(guesses), rounds=played)
        lines = _debrief(_, guesses)
        buttons = [Button(_("Play again"), call_it.call(randbelow(_SEEDS), ""))]
    else:
        headline = _("Round {round} of {rounds}: heads or tails?", round=played + 1, rounds=ROUNDS)
        buttons = [
            Button(label, call_it.call(seed, guesses + side), "primary")
            for label, side in ((_("Heads"), HEADS), (_("Tails"), TAILS))
        ]
    if played:
        side = _("Heads") if flips.outcomes[-1] == HEADS else _("Tails")
        verdict = _("You were right.") if flips.outcomes[-1] == guesses[-1] else _("You missed.")
        lines.insert(0, _("Last flip: {side}. {verdict}", side=side, verdict=verdict))
    return Reply(
        headline,
        lines,
        sections=_scores(_, flips, guesses) if played else [],
        notes=[_("The coin lands heads {p} of the time.", p=percent(CHANCE_OF_HEADS, 0))],
        buttons=buttons,
        data={
            "flips": flips.outcomes,
            "guesses": guesses,
            "right": flips.right(guesses),
            "favourite_right": flips.favourite_right,
            "matching_right": flips.matching_right,
        },
    )


def _scores(_: Language, flips: Flips, guesses: str) -> list[Section]:
    marks = str.maketrans({HEADS: _("H"), TAILS: _("T")})
    scores = {
        _("You"): flips.right(guesses),
        _("Always back the favourite"): flips.favourite_right,
        _("Probability matching"): flips.matching_right,
    }
    sides = {_("The coin"): flips.outcomes, _("You"): guesses}
    totals = [Fact(name, f"{right}/{len(guesses)}") for name, right in scores.items()]
    story = [Fact(name, " ".join(each).translate(marks)) for name, each in sides.items()]
    return [Section(_("Right so far"), totals), Section(_("Flip by flip"), story)]


def _debrief(_: Language, guesses: str) -> list[str]:
    q = guesses.count(HEADS) / len(guesses)
    yours, best, matching = (
        percent(MixedGuess(CHANCE_OF_HEADS, share).accuracy, 0) for share in (q, 1, CHANCE_OF_HEADS)
    )
    return [
        _(
            "A short game is mostly luck. In the long run, calling heads {q} of the time, as you "
            "did, gets {yours} right. Always heads gets {best}, and probability matching "
            "{matching}.",
            q=percent(q, 0, exact=True),
            yours=yours,
            best=best,
            matching=matching,
        )
    ]
