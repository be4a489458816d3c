"""The questions that end each course."""

from commands.kit import N_, Language
from commands.learn.courses import coins, curves, peaks, tables
from commands.learn.pages import QuizQuestion

WIN_RATE = (
    QuizQuestion(
        N_("A player is 3–0, so the MLE is {mle}. What does that tell you?"),
        [
            N_("They will not lose"),
            N_("That rate explains the three wins best"),
            N_("An even player could not have done it"),
        ],
        right=1,
        explanation=N_(
            "The MLE only marks the peak of the likelihood. An even player starts 3–0 as often as "
            "{luck} of the time."
        ),
    ),
    QuizQuestion(
        N_("You raise β from 2 to 10. What happens to the MAP of 28–0?"),
        [
            N_("It moves towards even"),
            N_("It moves towards a perfect score"),
            N_("It stays where it is"),
        ],
        right=0,
        explanation=N_(
            "A larger β adds more imaginary wins and losses in equal numbers. MAP goes from "
            "{laplace} to {sceptic}."
        ),
    ),
    QuizQuestion(
        N_("199–99 and 3–1 both have a MAP of {map}. What sets them apart?"),
        [
            N_("Nothing at all"),
            N_("The newcomer is surely better"),
            N_("How wide their posteriors are"),
        ],
        right=2,
        explanation=N_(
            "More games make a narrower curve: {veteran} for the veteran, against {newcomer} for "
            "the newcomer."
        ),
    ),
    QuizQuestion(
        N_("When is Gibbs sampling worth its cost?"),
        [
            N_("Whenever there are many games"),
            N_("When the evidence integral has no closed form"),
            N_("When the answer must be exact"),
        ],
        right=1,
        explanation=N_(
            "With a conjugate prior the formula is exact and instant, however many games there "
            "are. Sampling is for models that have no such formula, and it always leaves some "
            "error."
        ),
    ),
    QuizQuestion(
        N_("After his streak Fujii won {rate}, below our interval. What is the likeliest reason?"),
        [
            N_("Bayes' theorem fails on streaks"),
            N_("The prior was too sceptical"),
            N_("We chose a lucky stretch, and his opponents got stronger"),
        ],
        right=2,
        explanation=N_(
            "The sums were right, but the model assumed a fixed θ and a record picked without "
            "regard to its results. A less sceptical prior would have missed by more."
        ),
    ),
)

PREDICTION = (
    QuizQuestion(
        N_(
            "A coin lands heads {p} of the time, and has just shown five heads. What should you "
            "call?"
        ),
        [
            N_("Heads, as always"),
            N_("Tails, which is now due"),
            N_("Heads with chance {p}, or else tails"),
        ],
        right=0,
        explanation=N_(
            "The coin has no memory. Always calling heads gets {best} right, and probability "
            "matching only {matching}."
        ),
    ),
    QuizQuestion(
        N_("What can lower the Bayes error?"),
        [
            N_("A larger model"),
            N_("More rows with the same columns"),
            N_("A new input that says more about the outcome"),
        ],
        right=2,
        explanation=N_(
            "The Bayes error belongs to the inputs and the outcome. More rows and better models "
            "only bring you closer to it."
        ),
    ),
    QuizQuestion(
        N_(
            "The best single column misses {column_error} of unseen rows. What can you say of the "
            "Bayes error?"
        ),
        [
            N_("It is exactly that"),
            N_("It is about that, or lower"),
            N_("It is higher than that"),
        ],
        right=1,
        explanation=N_(
            "The best possible rule is at least as good as any that you found. In our table, its "
            "error was {bayes_error}."
        ),
    ),
    QuizQuestion(
        N_(
            "Late starts are {rare} of all games. A model that predicts them is {accuracy} "
            "accurate. Is it good?"
        ),
        [
            N_("Yes, it is nearly perfect"),
            N_("That score is no better than always guessing “on time”"),
            N_("No, it must have seen the answers"),
        ],
        right=1,
        explanation=N_(
            "P(y) alone scores {accuracy} without looking at anything. Ask how many late starts "
            "the model catches."
        ),
    ),
    QuizQuestion(
        N_("A rule scores {known} on the rows that it was built from. What should you do first?"),
        [
            N_("Score it on rows that it has not seen"),
            N_("Add more columns"),
            N_("Report it as the baseline"),
        ],
        right=0,
        explanation=N_("Memorising IDs also scores {known}, and then only {fresh} on new rows."),
    ),
)


def win_rate_figures(_: Language) -> dict[str, str]:
    return peaks.figures(_) | {"rate": curves.LATER_RATE}


def prediction_figures(_: Language) -> dict[str, str]:
    return coins.FIGURES | tables.figures()
