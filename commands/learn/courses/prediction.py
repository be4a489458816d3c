"""The pages of “How well can anyone predict?”."""

from commands.kit.language import N_
from commands.learn.exhibits import baselines, guessing
from commands.learn.model import Activity, Chapter, Knob, Page
from core.stats.lessons.table import TABLE_NAME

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
_MAJORITY = Page(
    "majority",
    N_("P(y): ignore the inputs"),
    [
        N_(
            "Here are {rows} made-up games. The result depends on the opponent, the side, rest "
            "and luck. We wrote the recipe, so for once we know the Bayes error: {bayes_error}."
        ),
        N_(
            "The simplest stand-in is P(y), how often each result occurs. Wins are commoner, and "
            "always guessing a win gets {majority} right."
        ),
        N_("Download the table to check every step yourself."),
    ],
    baselines.outcomes,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
    activity=Activity.TABLE,
)
_COLUMN = Page(
    "column",
    N_("P(y|x₁): look at one column"),
    [
        N_(
            "Split the rows by one input, x₁, and count again. Wins are {weaker} against weaker "
            "opponents, {equal} against equal ones and {stronger} against stronger ones."
        ),
        N_(
            "Back the favourite in each group, and you get {column} right on rows that were held "
            "back, up from {majority}."
        ),
        N_("A column of numbers works too, once it is cut into ranges."),
    ],
    baselines.one_column,
    "baseline",
    {"file": TABLE_NAME, "target": "result", "column": "opponent"},
    activity=Activity.TABLE,
)
_GAP = Page(
    "gap",
    N_("The gap that you normally can't see"),
    [
        N_(
            "P(y) misses {majority_error}, and the best single column misses {column_error}. The "
            "true Bayes error is {bayes_error}."
        ),
        N_(
            "The gap is what a model could gain by using opponent, side and rest together. The "
            "rest is luck, which nothing can predict."
        ),
        N_(
            "With real data you get only the first two bars. You know that the floor is no higher "
            "than those, but not how much lower."
        ),
    ],
    baselines.gap,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
    activity=Activity.TABLE,
)
_SKEW = Page(
    "skew",
    N_("Skewed labels flatter a useless model"),
    [
        N_(
            "Only {rare} of the games in our table began late. A model that always says “on time” "
            "is {accuracy} accurate, and never catches a late start."
        ),
        N_(
            "So a high accuracy means nothing by itself. Set it beside P(y), and check the rare "
            "class separately."
        ),
    ],
    baselines.skewed,
    "baseline",
    {"file": TABLE_NAME, "target": "late"},
)
_IDS = Page(
    "ids",
    N_("An ID column is perfect, and worthless"),
    [
        N_(
            "Every game has its own ID. Learn the result for each ID, and you score {known} on "
            "the rows that you learned from."
        ),
        N_(
            "On new rows no ID is familiar, so the rule falls back on P(y) and scores {fresh}. "
            "Names and timestamps set the same trap."
        ),
        N_(
            "Always score a rule on rows that it has not seen. Cross-validation does so by "
            "holding back each part of the table in turn."
        ),
    ],
    baselines.identifiers,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
)
_CHANCE = Page(
    "chance",
    N_("Some outcomes are not in the inputs"),
    [
        N_(
            "Our table also records a coin toss. P(y) calls it right {majority} of the time, and "
            "the best column manages {column}."
        ),
        N_(
            "When no column moves P(y|x₁) away from P(y), there are three suspects. The inputs "
            "miss what matters, or they work only in combination, or the outcome is mostly "
            "chance."
        ),
        N_("A bigger model can help only with the second."),
    ],
    baselines.undetermined,
    "baseline",
    {"file": TABLE_NAME, "target": "toss"},
)
_HONEST = Page(
    "honest",
    N_("Choose an honest baseline"),
    [
        N_(
            "Beating a coin toss proves little. On our table, P(y) gives {majority} for free, and "
            "one column gives {column}. A model has to beat that to earn its keep."
        ),
        N_(
            "Use the best simple rule, score it on the same unseen rows as the model, and allow "
            "for luck in the difference."
        ),
        N_(
            "Be wary of great scores too. Nothing can average over {ceiling} here, so a model far "
            "above that has seen the answers."
        ),
    ],
    baselines.ladder,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
)
_QUIZ = Page(
    "quiz",
    N_("Check what you have learned"),
    [
        N_(
            "Back the favourite, and accept that some error is nobody's fault. You seldom know "
            "how much, so judge a model against simple rules on unseen rows."
        ),
        N_("The quiz is short, and only you see your answers. Each comes with an explanation."),
    ],
    baselines.gap,
    "baseline",
    {"file": TABLE_NAME, "target": "result"},
    activity=Activity.QUIZ,
)

CHAPTERS = (
    Chapter(N_("A biased coin"), [_COIN, _RULES]),
    Chapter(N_("Why the favourite is best"), [_CELLS, _LINE]),
    Chapter(N_("The Bayes error"), [_CLASSES, _HIDDEN]),
    Chapter(N_("Baselines on a known table"), [_MAJORITY, _COLUMN, _GAP]),
    Chapter(N_("Traps, and an honest baseline"), [_SKEW, _IDS, _CHANCE, _HONEST]),
    Chapter(N_("Quiz"), [_QUIZ]),
)
