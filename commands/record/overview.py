"""/record show: a record's tally, streaks, form and trend."""

from commands.kit import suggestions
from commands.kit.command import Topic, command
from commands.kit.context import Context
from commands.kit.language import N_, Language
from commands.kit.options import Name, Notation, Terms
from commands.kit.reply import Fact, Reply, Section
from commands.kit.subject import NoGamesError, Subject, WhoseGamesError, load_subject
from commands.kit.wording.estimates import EstimateView
from commands.kit.wording.phrases import sequence_text, streak_facts, tally_text
from commands.kit.wording.problems import explain
from core.models import DrawRule, History, Tally
from core.stats.streaks import find_streaks

_RECENT_GAMES = 10


@command(
    "record show",
    N_("See a record's tally, streaks, recent form and trend"),
    topic=Topic.LOGGING,
    suggest={"record": suggestions.readable_records, **suggestions.SELECTING},
    examples=[{}, {"period": N_("today")}],
)
async def show(
    ctx: Context,
    record: Notation | None = None,
    period: Name | None = None,
    *,
    where: Terms | None = None,
) -> Reply:
    _ = ctx.language
    try:
        subject = await load_subject(ctx, record, period, where)
    except NoGamesError as error:  # an empty record is an answer here, not a mistake
        nothing = Subject(History(), name=str(error.facts["name"]))
        hint = explain(ctx, error)
        data = _data(nothing.view(ctx), nothing)
        return Reply(hint.cause, hint.advice, data=data, private=True)

    except WhoseGamesError as error:
        hint = explain(ctx, error)
        data = {"record": error.facts["name"], "league": True, "games": error.facts["games"]}
        return Reply(hint.cause, hint.advice, data=data)

    history = subject.history
    view = subject.view(ctx)
    notes = [*view.notes, *subject.notes]
    if history.carried.games:
        carried = tally_text(_, history.carried)
        notes.append(
            _("{tally} is carried over with no order, so it makes no streak.", tally=carried)
        )
    return Reply(
        label=subject.label,
        headline=view.headline,
        lines=[view.summary],
        sections=_sections(_, history.sequence, subject.draw_rule),
        notes=notes,
        picture=view.trend(history) if history.sequence else view.picture(),
        data=_data(view, subject),
    )


def _sections(_: Language, sequence: str, draw_rule: DrawRule) -> list[Section]:
    if not sequence:
        return []
    recent = sequence[-_RECENT_GAMES:]
    form = Fact(tally_text(_, Tally.of(recent)), sequence_text(_, recent, _RECENT_GAMES))
    return [
        Section(_("Streaks"), streak_facts(_, find_streaks(sequence, draw_rule))),
        Section(_.plural("Last game", "Last {count} games, oldest first", len(recent)), [form]),
    ]


def _data(view: EstimateView, subject: Subject) -> dict[str, object]:
    history = subject.history
    streaks = find_streaks(history.sequence, subject.draw_rule)
    return (
        view.data
        | subject.chosen.data
        | {
            "record": subject.record.name if subject.record else subject.name,
            "current_streak": streaks.current.signed_length,
            "longest_streak": streaks.longest_winning.length,
            "longest_losing_streak": streaks.longest_losing.length,
            "recent": history.sequence[-_RECENT_GAMES:],
        }
    )
