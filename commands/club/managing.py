"""A manager's tools: correct a match, void one, and tie a name to a member."""

from dataclasses import replace

from commands.bulletins import announcements
from commands.club import options, wording
from commands.club.card import card_reply, change_and_rate, told
from commands.club.options import MatchNumber, Outcome, ScoreText, when_played
from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import changed_since, confirm_or_cancel, stamp
from commands.kit.declarations import MemberOption
from commands.kit.reply import Fact, Reply, action
from commands.name_links import open_panel
from commands.options import Name
from commands.options.filters import is_blank
from commands.options.selecting import ButtonState, keep, recall
from commands.options.suggestions import matching, players_of
from commands.wording.phrases import quoted, record_label
from core.club.claims import correct_match, link_name, take_step, void_together
from core.club.ladders import existing_ladder, ladder_named
from core.errors import ShoritsuError
from core.games.matches import Match, State, Step
from core.limits import MAX_VOIDED_AT_ONCE
from core.models import Record, Result
from core.parsing.names import MENTION, mention_of, nearest
from core.parsing.scores import MatchScore, parse_score
from core.parsing.text import tidy
from core.players.finding import typed_name
from core.records import access
from core.store.transaction import Store


@command(
    "club correct",
    N_("For managers: change a match and count it, even one that was disputed or voided"),
    topic=Topic.CLUB,
    describe=options.WHICH_MATCH | options.BY_A_MANAGER,
    examples=[{"number": 12, "result": "loss", "score": "1-3"}],
)
async def correct(
    ctx: Context,
    number: MatchNumber,
    *,
    result: Outcome | None = None,
    score: ScoreText | None = None,
    date: Name | None = None,
    player: Name | None = None,
    opponent: Name | None = None,
    partner: Name | None = None,
    opponent2: Name | None = None,
) -> Reply:
    def change(store: Store, match: Match) -> Match:
        def team(was: tuple[str, ...], *typed: str | None) -> tuple[str, ...]:
            names = [*was, ""][: len(typed)]
            for seat, text in enumerate(typed):
                if text:
                    leaves = seat and is_blank(text)
                    names[seat] = "" if leaves else typed_name(store, match.league, text)
            return tuple(filter(None, names))

        access.require_manager(ctx.caller, match.league)
        old = match.report
        new = replace(
            old,
            team=team(old.team, player, partner),
            opponents=team(old.opponents, opponent, opponent2),
            result=Result[result.upper()] if result else old.result,
            score=(MatchScore() if is_blank(score) else parse_score(score)) if score else old.score,
            played=when_played(ctx, store, date) if date else old.played,
        )
        corrected = correct_match(store, match, new)
        was = Fact(_("Match {number}", number=number), wording.report_text(_, old))
        to_those_left_out.extend(
            announcements(ctx, store, match.league, [was, _("It now has other players.")])
        )
        return corrected

    _, to_those_left_out = ctx.language, list[Reply]()
    match = await change_and_rate(ctx, lambda store: store.matches.numbered(number), change)
    card = await ctx.read(lambda store: card_reply(_, store, store.matches.numbered(number)))
    return await told(ctx, match, replace(card, announcements=to_those_left_out))


@command(
    "club void",
    N_("For managers: stop a match from counting, or all that one member reported"),
    topic=Topic.CLUB,
    describe={
        **options.WHICH_MATCH,
        "reporter": N_("In place of a number: every match that this member reported"),
        **options.WHICH_LEAGUE,
    },
    suggest=options.LEAGUES,
    examples=[{"number": 12}, {"reporter": "@ben"}],
)
async def void(
    ctx: Context,
    number: MatchNumber | None = None,
    *,
    reporter: MemberOption | None = None,
    record: Name | None = None,
) -> Reply:
    _ = ctx.language
    if reporter and not number:
        return await ctx.read(
            lambda store: _ask_to_void(ctx, store, existing_ladder(store, record), reporter.id)
        )
    if reporter or not number:
        raise ShoritsuError(
            "I can't tell which matches to void.",
            "Give either a match's {option[number]}, or {option[reporter]} for all of theirs.",
        )
    match = await ctx.write(
        lambda store: take_step(store, store.matches.numbered(number), Step.VOID)
    )
    card = await ctx.read(lambda store: card_reply(_, store, match))
    undo = _("{correct} can bring it back.", correct=ctx.syntax.command("club correct"))
    return await told(ctx, match, replace(card, notes=[*card.notes, undo]))


@action("club_void")
async def void_all(ctx: Context, league_id: int, reporter_id: int, seen: int) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        league = store.records.by_id(league_id)
        standing = store.matches.standing_from(league, reporter_id)
        if seen != _stamp(standing):
            return changed_since(ctx, _ask_to_void(ctx, store, league, reporter_id))
        void_together(store, league, standing)
        headline = _.plural(
            "Voided {count} match that {name} reported",
            "Voided {count} matches that {name} reported",
            len(standing),
            name=mention_of(reporter_id),
        )
        return _done(ctx, store, league, headline, {"voided": len(standing)})

    return await ctx.write(work)


def _ask_to_void(ctx: Context, store: Store, league: Record, reporter_id: int) -> Reply:
    _, name = ctx.language, mention_of(reporter_id)
    access.require_manager(ctx.caller, league)
    if not (standing := store.matches.standing_from(league, reporter_id)):
        raise ShoritsuError(
            "No match that {name} reported in {league} is left to void.",
            "{command[club history]} shows who reported each.",
            name=name,
            league=league.name,
        )
    counted = sum(one.state is State.COUNTED for one in standing)
    split = {"counted": counted, "unsettled": len(standing) - counted}
    lines = [_("Counted: {counted:,}. Unsettled: {unsettled:,}.", **split)]
    if len(standing) == MAX_VOIDED_AT_ONCE:
        lines.append(_("That is the most at once. Run it again for any earlier ones."))
    return Reply(
        label=league.name,
        headline=_.plural(
            "Void {count} match that {name} reported?",
            "Void {count} matches that {name} reported?",
            len(standing),
            name=name,
        ),
        lines=lines,
        notes=[_undo_note(ctx, league)],
        buttons=confirm_or_cancel(
            ctx, _("Void"), void_all.call(league.id, reporter_id, _stamp(standing))
        ),
    )


def _stamp(matches: list[Match]) -> int:
    return stamp([(one.id, one.state.value) for one in matches])


def _undo_note(ctx: Context, league: Record) -> str:
    _ = ctx.language
    undo = ctx.syntax.example("record undo", record=record_label(ctx, league))
    return _("To take it back: {undo}", undo=undo)


def _done(ctx: Context, store: Store, league: Record, headline: str, data: dict[str, int]) -> Reply:
    public = announcements(ctx, store, league, [headline])
    return Reply(headline, label=league.name, data=data, announcements=public)


async def _suggest_guests(ctx: Context, typed: str) -> list[str]:
    def read(store: Store) -> list[str]:
        league = ladder_named(store, ctx.filled.get("record"))
        return matching(_guests(store, league), typed) if league else []

    return await ctx.read(read)


@command(
    "club link",
    N_("For managers: give the games of an imported name, or a guest, to a member"),
    topic=Topic.CLUB,
    describe={
        "name": N_("The name in the league. With no name or member, a panel lists them all"),
        "member": N_("Who that is"),
        **options.WHICH_LEAGUE,
    },
    suggest={"name": _suggest_guests, **options.LEAGUES},
    examples=[{"name": N_("Aki"), "member": "@aki"}],
    private_by_default=True,
)
async def link(
    ctx: Context,
    name: Name | None = None,
    member: MemberOption | None = None,
    *,
    record: Name | None = None,
) -> Reply:
    if not (name or member):
        return await open_panel.run(
            ctx, await ctx.read(lambda store: existing_ladder(store, record).id)
        )
    if not (name and member):
        raise ShoritsuError(
            "A link needs both {option[name]} and {option[member]}.",
            "Give both, or leave both out for a panel of all the names.",
        )
    options.member_names(member)

    def read(store: Store) -> tuple[Record, int]:
        league = existing_ladder(store, record)
        return league, _games_to_tie(ctx, store, league, tidy(name))

    league, games = await ctx.read(read)
    kept = await keep(ctx, [tidy(name), member.id], league)
    return _question(ctx, league, kept, tidy(name), member.id, games)


@action("club_link")
async def tie(ctx: Context, league_id: int, kept: ButtonState, games: int) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        league, (name, user_id) = store.records.by_id(league_id), recall(store, kept)
        if (now := _games_to_tie(ctx, store, league, name)) != games:
            return changed_since(ctx, _question(ctx, league, kept, name, user_id, now))
        link_name(store, league, name, user_id)
        headline = _("{name} is now {member}", name=quoted(_, name), member=mention_of(user_id))
        return _done(ctx, store, league, headline, {"games": games})

    return await ctx.write(work)


def _games_to_tie(ctx: Context, store: Store, league: Record, name: str) -> int:
    access.require_manager(ctx.caller, league)
    if store.members.knows(league, name):
        return store.members.games_of(league, name)
    raise ShoritsuError(
        "Nobody in {league} is called {name}.",
        "Spell the name as the leaderboard does.",
        "Perhaps one of: {candidates}",
        league=league.name,
        name=name,
        candidates=nearest(name, _guests(store, league)),
    )


def _question(
    ctx: Context, league: Record, kept: ButtonState, name: str, user_id: int, games: int
) -> Reply:
    _ = ctx.language
    lines = [_.plural("{count} game becomes theirs.", "{count} games become theirs.", games)]
    if not MENTION.fullmatch(name):
        lines.append(_("Later games under that name will be theirs too."))
    return Reply(
        label=league.name,
        headline=_("Is {name} {member}?", name=quoted(_, name), member=mention_of(user_id)),
        lines=lines,
        notes=[_undo_note(ctx, league)],
        buttons=confirm_or_cancel(ctx, _("Link them"), tie.call(league.id, kept, games)),
    )


def _guests(store: Store, league: Record) -> list[str]:
    return [name for name in players_of(store, [league]) if not MENTION.fullmatch(name)]
