"""“How well can anyone predict?”, first half: from a coin to the Bayes error."""

from commands.kit import N_
from commands.learn.exhibits import guessing
from commands.learn.model import Activity, Chapter, Knob, Page
from core.lessons.table import TABLE_NAME

_COIN = Page(
    "coin",
    N_("Call a biased coin"),
    [
        N_(
            "This coin lands heads {p} of the time, and you know it. How many flips can you call "
            "correctly?"
        ),
        N_(
            "Play {rounds} rounds before reading on. Only you see your game. Two simple rules "
            "will call the same flips, so you can compare."
        ),
    ],
    guessing.coin,
    "predict",
    {"p": 0.7},
    activity=Activity.COIN,
)

_RULES = Page(
    "rules",
    N_("The dull rule wins"),
    [
        N_(
            "It is tempting to call heads {p} of the time, mixing in tails as the coin does. That "
            "is probability matching, and in the long run it gets {matching} right."
        ),
        N_(
            "Always backing the favourite gets {best}. Over {flips} simulated flips, it won by "
            "{best_run} to {matching_run}."
        ),
        N_(
            "Tails will come, but you can't know when. Every call of tails is a bet on the less "
            "likely side."
        ),
    ],
    guessing.two_rules,
    "predict",
    {"p": 0.7, "q": 0.7},
)

_CELLS = Page(
    "cells",
    N_("Four things can happen"),
    [
        N_(
            "The coin lands heads with chance p, and you call heads with chance q. Your call "
            "can't affect the coin, so each cell's chance is one times the other."
        ),
        N_("You are right in two cells: both heads, pq, and both tails, (1−p)(1−q)."),
        N_("At q = {q}, that is {both_heads} + {both_tails} = {accuracy}."),
    ],
    guessing.four_cells,
    "predict",
    {"p": 0.7, "q": 0.5},
    knob=Knob({q: f"q = {q}" for q in (0, 0.3, 0.5, 0.7, 1)}, usual=0.7),
)

_LINE = Page(
    "line",
    N_("Accuracy is a straight line in q"),
    [
        N_("Add those two cells and tidy up: accuracy = (2p−1)q + (1−p)."),
        N_(
            "A straight line is highest at one end. If p is over a half it slopes up, so the best "
            "q is 1. No clever mixture can do better."
        ),
        N_("Even then you miss {error} of the flips. That floor, min(p, 1−p), is the Bayes error."),
    ],
    guessing.straight_line,
    "predict",
    {"p": 0.6, "q": 0.8},
)

_CLASSES = Page(
    "classes",
    N_("A classifier faces a coin for every input"),
    [
        N_(
            "Say you predict a match's result y from the share of possession x. Each x has its "
            "own biased coin, P(y|x), and the best you can do is back its favourite."
        ),
        N_(
            "Where won and lost games look alike, even that rule misses. Averaged over x, its "
            "misses are the Bayes error: {error} here."
        ),
        N_("No model that sees only x can beat it, however large. Only better inputs can."),
    ],
    guessing.overlapping_classes,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
)

_HIDDEN = Page(
    "hidden",
    N_("Real data does not reveal the Bayes error"),
    [
        N_(
            "To work it out you need the true P(y|x) for every x. A table gives you just one flip "
            "of each coin, for the few inputs that happened to come up."
        ),
        N_(
            "With {inputs} yes-or-no inputs there are {mixes} combinations. If all are equally "
            "common, a new case has a {seen} chance of matching any of {rows} rows."
        ),
        N_(
            "So we count something simpler. Any rule's true error is an upper bound on the Bayes "
            "error."
        ),
    ],
    guessing.unseen_cases,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
)

CHAPTERS = (
    Chapter(N_("A biased coin"), [_COIN, _RULES]),
    Chapter(N_("Why the favourite is best"), [_CELLS, _LINE]),
    Chapter(N_("The Bayes error"), [_CLASSES, _HIDDEN]),
)
