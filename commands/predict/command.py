"""The /predict command and its options."""

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply, Section
from commands.options import Name, Notation, PriorWeight, RunLength, Terms, suggestions
from commands.options.figures import Chance, FirstTo, read_chance, read_prior_mean, read_series
from commands.options.goals import GOAL_OPTIONS, read_goal
from commands.predict.ahead import series_answer, wins_answer
from commands.predict.basis import read_basis
from commands.predict.goal import goal_answer
from commands.predict.guessing import guess_answer, mixing_sections


@command(
    "predict",
    N_("What to guess, or the chances in the next games, in a series or of reaching a goal"),
    topic=Topic.ESTIMATES,
    describe={
        "p": N_("A known chance of winning, such as 70% or 0.7, instead of a record"),
        "q": N_("How often you would guess a win, such as 70%, to see what mixing costs"),
        "games": N_("How many games ahead to count the wins in, or to reach the goal within"),
        **GOAL_OPTIONS,
    },
    suggest={"record": suggestions.subjects, **suggestions.SELECTING},
    examples=[
        {"p": "70%", "q": "70%"},
        {"record": "28-0", "games": 10},
        {"record": "168-32", "first_to": 4, "score": "1-2"},
        {"record": "60-40", "goal": "+10", "games": 50},
    ],
)
async def predict(
    ctx: Context,
    p: Chance | None = None,
    *,
    record: Notation | None = None,
    beta: PriorWeight | None = None,
    prior_mean: Chance | None = None,
    q: Chance | None = None,
    games: RunLength | None = None,
    goal: Name | None = None,
    points: Name | None = None,
    first_to: FirstTo | None = None,
    score: Name | None = None,
    period: Name | None = None,
    where: Terms | None = None,
) -> Reply:
    _ = ctx.language
    series, aim = read_series(first_to, score), read_goal(ctx, goal, games, points)
    known, mix = read_chance(ctx, "p", p), read_chance(ctx, "q", q)
    centre = None if prior_mean is None else read_prior_mean(ctx, prior_mean)
    basis = await read_basis(ctx, known, record, period, where, beta, centre, series)
    answers = [guess_answer(basis, mix)]
    if games:
        answers.append(await wins_answer(ctx, basis, games))
    if series:
        answers.append(await series_answer(ctx, basis, series.first_to, series.score))
    if aim:
        answers.append(await goal_answer(ctx, basis, aim))

    # The most particular question leads, and has the picture.
    lead, *others = reversed(answers)
    notes = [*basis.notes, *(note for answer in answers for note in answer.notes)]
    if p is None and (first_to or games) and not aim:
        hint = N_("This is against the record's usual opponents. For a given one, use {versus}.")
        notes.insert(0, _(hint, versus=ctx.syntax.command("versus")))
    if sum(asked is not None for asked in (q, goal or games, first_to)) > 1:
        notes.append(_("The picture is of the first answer. Ask one at a time for the others."))
    return Reply(
        label=basis.label,
        headline=lead.headline,
        lines=[*lead.lines, *basis.lines],
        details=[
            *lead.details,
            *(
                Section(answer.headline, [*answer.lines, *answer.unfolded().lines])
                for answer in others
            ),
            *mixing_sections(basis, mix),
            *notes,
        ],
        picture=lead.picture,
        data={"mixed_accuracy": None, "series_win": None, "goal_chance": None}
        | {key: value for answer in answers for key, value in answer.data.items()},
    )
