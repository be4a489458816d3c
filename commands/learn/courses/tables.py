"""“How well can anyone predict?”, second half: baselines on the generated table."""

from commands.kit import N_
from commands.learn.exhibits import baselines
from commands.learn.model import Activity, Chapter, Page
from core.lessons.table import TABLE_NAME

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
    Chapter(N_("Baselines on a known table"), [_MAJORITY, _COLUMN, _GAP]),
    Chapter(N_("Traps, and an honest baseline"), [_SKEW, _IDS, _CHANCE, _HONEST]),
    Chapter(N_("Quiz"), [_QUIZ]),
)
