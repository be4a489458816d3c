"""Words for a match: who beat whom, where it stands, and what it did to the ratings."""

from commands.kit import N_, Language
from commands.kit.reply import Fact, Line, Section
from commands.options.selecting import when_text
from commands.wording.numbers import percent
from commands.wording.phrases import listed, outcome_text, shortened, team_text, who_text
from core.clock import Clock
from core.games.matches import Event, Match, Report, State, Step, Swing
from core.games.model import from_iso
from core.models import Result
from core.parsing.scores import MatchScore

STATES = {
    State.ASKING: N_("Not sent yet"),
    State.PENDING: N_("Unconfirmed"),
    State.DISPUTED: N_("Disputed"),
    State.COUNTED: N_("Counted"),
    State.MERGED: N_("Already reported"),
    State.WITHDRAWN: N_("Withdrawn"),
    State.EXPIRED: N_("Unanswered"),
    State.VOID: N_("Voided"),
}
_STEPS = {
    Step.REPORT: N_("Reported by {name}"),
    Step.ENTER: N_("Entered by {name}, a manager"),
    Step.REMATCH: N_("A rematch, says {name}"),
    Step.MERGE: N_("The same game, says {name}"),
    Step.CONFIRM: N_("Confirmed by {name}"),
    Step.DISPUTE: N_("Disputed by {name}"),
    Step.WITHDRAW: N_("Withdrawn by {name}"),
    Step.EXPIRE: N_("Nobody answered in time"),
    Step.VOID: N_("Voided by {name}"),
    Step.CORRECT: N_("Corrected by {name}"),
    Step.CONTEST: N_("Disputed by {name}"),
    Step.UPHOLD: N_("Upheld by {name}"),
    Step.MOVE: N_("A player's matches were moved to a member by {name}"),
    Step.MOVE_BACK: N_("That move was undone by {name}"),
    Step.UNVOID: N_("The voiding was undone by {name}"),
}
_RESULTS = {Result.WIN: N_("win"), Result.LOSS: N_("loss"), Result.DRAW: N_("draw")}
_LONGEST_NAME, _LONGEST_SCORE = 20, 24
_EVENTS_SHOWN = 6


def label_text(_: Language, match: Match) -> str:
    league = shortened(match.league.name, _LONGEST_NAME)
    return _("{league} · match {number}", league=league, number=match.number)


def report_text(_: Language, report: Report) -> str:
    report = report.winner_first()
    outcome = outcome_text(_, report.result, report.team, report.opponents)
    if not report.score:
        return outcome
    return _("{outcome} {score}", outcome=outcome, score=MatchScore((report.score.overall,)))


def sets_lines(report: Report) -> list[str]:
    return [str(report.winner_first().score)] if len(report.score.sets) > 1 else []


def swing_lines(_: Language, report: Report, swing: Swing) -> list[Line]:
    """The winners come first, as they do in the headline."""
    first = report.winner_first()
    forecast = _(
        "{chance} for {team} to win",
        chance=percent(swing.win if first is report else swing.loss, 0),
        team=team_text(first.team),
    )
    changes = dict(zip(report.players, zip(swing.before, swing.after, strict=True), strict=True))
    return [
        _("{term}: {detail}", term=_("Forecast"), detail=forecast),
        *(
            Fact(shortened(name, _LONGEST_NAME), _change_text(_, *changes[name]))
            for name in first.players
        ),
    ]


def event_text(_: Language, event: Event) -> str:
    return _(_STEPS[event.step], name=who_text(_, event.user_id))


def history_section(_: Language, match: Match, clock: Clock) -> Section:
    """The report is always shown, however much has happened since."""
    first, *later = match.events
    lines: list[Line] = [_("Played {when}", when=when_text(match.report.played))]
    for place, event in enumerate([first, *later[1 - _EVENTS_SHOWN :]]):
        if place == 1 and len(later) >= _EVENTS_SHOWN:
            lines.append("…")
        lines.append(f"{when_text(clock.local(event.at))} {event_text(_, event)}")
        if event.was:
            lines.append(_("Before that: {was}", was=listed(_, _replaced(_, event))))
    return Section(_("History"), lines)


def match_data(match: Match) -> dict[str, object]:
    report = match.report
    return {
        "number": match.number,
        "state": match.state,
        "contested": match.contested,
        "team": report.team,
        "opponents": report.opponents,
        "result": report.result.name.lower(),
        "score": report.score.sets,
    }


def _change_text(_: Language, before: float | None, after: float) -> str:
    if before is None:
        return _("new → {rating}", rating=round(after))
    change = f"{round(after) - round(before):+}".replace("-", "−")
    return f"{round(before)} → {round(after)} ({change})"


def _replaced(_: Language, event: Event) -> list[str]:
    parts = []
    for name, old in event.was.items():
        match name:
            case "result":
                parts.append(_(_RESULTS[Result(old)]))
            case "score":
                parts.append(shortened(old, _LONGEST_SCORE) or _("no score"))
            case "played":
                parts.append(when_text(from_iso(old)))
            case _:
                parts.append(_("other players"))
    return list(dict.fromkeys(parts))
