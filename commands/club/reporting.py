"""The ways to report a match: /match, a right-click on the opponent, and a manager's entry."""

from collections.abc import Callable

from commands.club import options
from commands.club.card import change_and_rate, draw, told
from commands.club.options import Outcome, ScoreText, member_names, when_played
from commands.kit import N_, Context, Topic, command
from commands.kit.declarations import Member, MemberCommand, MemberOption
from commands.kit.reply import Form, Input, Reply, action
from commands.options import Name
from core.club.claims import report_match
from core.club.ladders import usual_ladder
from core.errors import ShoritsuError
from core.games.matches import Match, Report
from core.models import Record, Result
from core.parsing.names import mention_of
from core.parsing.scores import parse_score
from core.players.finding import typed_name
from core.records import access
from core.store.transaction import Store

_Teams = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_CHOICES = 25
_YOUR_SCORE = N_("Your points first: 3-1, or 11-7 9-11 11-5")


@command(
    "match",
    N_("Report a game to this server's ladder. Your opponent confirms it"),
    topic=Topic.CLUB,
    describe={
        "opponent": N_("Who you played"),
        "result": N_("Your result"),
        "score": _YOUR_SCORE,
        "partner": N_("In doubles, your partner"),
        "opponent2": options.BY_A_MANAGER["opponent2"],
        **options.WHICH_LEAGUE,
        **options.WHEN,
    },
    suggest=options.LEAGUES,
    examples=[{"opponent": "@ben", "result": "win", "score": "3-1"}],
)
async def match(
    ctx: Context,
    opponent: MemberOption,
    result: Outcome,
    score: ScoreText | None = None,
    *,
    partner: MemberOption | None = None,
    opponent2: MemberOption | None = None,
    record: Name | None = None,
    date: Name | None = None,
) -> Reply:
    team = (mention_of(ctx.caller.user_id), *member_names(partner))
    teams = team, member_names(opponent, opponent2)
    return await _report(ctx, lambda *_: teams, result, score, record, date)


@command(
    "club enter",
    N_("For managers: enter anyone's match, also for guests who are not on Discord"),
    topic=Topic.CLUB,
    describe=options.BY_A_MANAGER | options.WHICH_LEAGUE,
    suggest=options.LEAGUES,
    examples=[{"player": N_("Aki"), "opponent": N_("Ben"), "result": "win"}],
)
async def enter(
    ctx: Context,
    player: Name,
    opponent: Name,
    result: Outcome,
    score: ScoreText | None = None,
    *,
    partner: Name | None = None,
    opponent2: Name | None = None,
    record: Name | None = None,
    date: Name | None = None,
) -> Reply:
    def teams(store: Store, league: Record) -> _Teams:
        access.require_manager(ctx.caller, league)
        own, other = (
            tuple(typed_name(store, league, typed) for typed in team if typed)
            for team in ((player, partner), (opponent, opponent2))
        )
        return own, other

    return await _report(ctx, teams, result, score, record, date)


async def _open_form(ctx: Context, member: Member) -> Reply:
    _ = ctx.language
    [opponent] = member_names(member)
    if member.id == ctx.caller.user_id:
        raise ShoritsuError("That is you.", "Choose your opponent instead.")
    results = {"win": _("I won"), "loss": _("I lost"), "draw": _("We drew")}
    questions = [
        Input("result", _("Your result"), choices=results),
        Input("score", _("Score"), _(_YOUR_SCORE), required=False),
    ]
    leagues, usual = await ctx.read(lambda store: (store.ladders.all(), store.ladders.here()))
    if len(leagues) > bool(usual):
        choices = {league.name: league.name for league in leagues[:_MOST_CHOICES]}
        answer = usual.name if usual else ""
        questions.append(Input("record", _("League"), None, answer, choices, required=bool(usual)))
    form = Form(questions, submit_form.call(member.id))
    return Reply(_("Your match against {name}", name=opponent), form=form)


REPORT_A_MATCH = MemberCommand(N_("Report a match"), _open_form)


@action("match_form", shared=True)
async def submit_form(ctx: Context, opponent_id: int) -> Reply:
    teams, answers = ((mention_of(ctx.caller.user_id),), (mention_of(opponent_id),)), ctx.filled
    return await _report(
        ctx, lambda *_: teams, answers["result"], answers.get("score"), answers.get("record"), None
    )


async def _report(
    ctx: Context,
    teams: Callable[[Store, Record], _Teams],
    result: str,
    score: str | None,
    record: str | None,
    date: str | None,
) -> Reply:
    outcome = Result[result.upper()], parse_score(score or "")

    def report(store: Store, league: Record) -> Match:
        sent = Report(*teams(store, league), *outcome, when_played(ctx, store, date))
        if ctx.private and not access.may_write(ctx.caller, league):
            raise ShoritsuError(
                "Your opponent must be able to see the match, so it was not sent.",
                "Leave {option[private]} out.",
            )
        return report_match(store, league, sent, ctx.language.code)

    reported = await change_and_rate(
        ctx, lambda store: usual_ladder(store, record, ctx.language("club")), report
    )
    return await told(ctx, reported, await draw.run(ctx, reported.id))
