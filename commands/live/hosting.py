"""The commands with which a host runs a live card."""

from dataclasses import replace
from typing import Literal

from commands.kit import N_, Context, Topic, command, language_for
from commands.kit.declarations import MemberOption
from commands.kit.reply import Reply
from commands.live.card import COPY, card_reply, posted
from commands.live.wording import ScoreView, summary_reply
from commands.loading.forecasts import as_opponent, find_pair, forecast_for
from commands.loading.subjects import Subject, two_records, typed_subject
from commands.options import Count, Name, Notation, PriorWeight, Terms, suggestions
from commands.options.figures import Chance, FirstTo, read_prior_mean, read_series
from commands.options.selecting import Asked, choose
from commands.wording.phrases import quoted
from core.errors import ShoritsuError
from core.forecasts.model import FORECAST_COLUMNS, Conditions
from core.forecasts.series import unsaved_in
from core.games.details import Field
from core.games.selection import Selection
from core.live.cards import Opponent, Setup
from core.logbook.saving import score_card, undo_on_card
from core.logbook.sheets import clear_passing_details
from core.models import History, Result, Tally
from core.parsing.notation import is_a_season, tosses_in
from core.parsing.text import tidy, visible
from core.players.model import Player, read_name, typed_history
from core.records import access
from core.records.access import CardRole
from core.store.transaction import Store


@command(
    "live start",
    N_("Post a scoreboard that updates in place"),
    topic=Topic.LIVE,
    describe={
        "name": N_("Who is playing"),
        "wins": N_("Games won before this session"),
        "losses": N_("Games lost before this session"),
        "record": N_("A saved record to start from and add to, or a typed one such as 28-0"),
        "opponent": N_(
            "The opponent: a name, a record such as 30-12, a rating, or a name with one"
        ),
        "side": N_("The first player's side in the next game, such as home or white"),
    },
    suggest={
        "record": suggestions.readable_records,
        "where": suggestions.where,
        "opponent": suggestions.opponents,
        "side": suggestions.sides,
    },
    examples=[{"name": N_("Fujii"), "wins": 28, "losses": 0}],
)
async def start(
    ctx: Context,
    name: Name | None = None,
    wins: Count | None = None,
    losses: Count | None = None,
    *,
    record: Notation | None = None,
    beta: PriorWeight | None = None,
    prior_mean: Chance | None = None,
    first_to: FirstTo | None = None,
    score: Name | None = None,
    where: Terms | None = None,
    opponent: Name | None = None,
    side: Name | None = None,
) -> Reply:
    series, counted = read_series(first_to, score), (wins, losses) != (None, None)
    name, opponent = visible(name), tidy(opponent or "")
    if side and not opponent:
        raise ShoritsuError(
            "A side counts only against an opponent.",
            "Give {option[opponent]} too, or leave {option[side]} out.",
        )
    saved = await ctx.read(lambda store: store.records.find(record)) if record else None
    league, record = (
        (record, None) if saved and saved.league and name and opponent else (None, record)
    )
    if record and counted:
        raise two_records()
    start: History | None = History(Tally(wins or 0, losses or 0))
    if record:
        start = None if saved or is_a_season(record) else typed_history(record) or tosses_in(record)
    conditions = Conditions(
        tidy(side or ""), series, beta=beta, prior_mean=read_prior_mean(ctx, prior_mean)
    )
    player, rival, unsaved = Player(name, typed=start), None, conditions.score
    if not (record or counted or league or opponent) and (named := read_name(name)).typed:
        player = named
    if opponent:
        own = replace(player, record=saved) if record else player
        player, rival, unsaved = await _against(
            ctx, own, opponent, league, conditions, where, has_a_start=bool(record or counted)
        )

    def work(store: Store) -> Reply:
        subject = Subject(player.typed or start or History(), player.record)
        if record and start is None:  # as with /record add, a new name starts a new record
            subject = Subject(
                History(), saved or store.records.to_add_to(record) or store.records.create(record)
            )
        selection, new = _selection(ctx, store, subject, Asked.of(ctx, None, where)), unsaved
        if subject.record and not rival:
            games = store.games.recent(subject.record, selection, FORECAST_COLUMNS)
            new = unsaved_in(games, unsaved, games.clock.today())
        setup = Setup(
            ctx.language.code,
            player.name or None,
            subject.history,
            subject.prior(beta, conditions.prior_mean),
            first_to,
            conditions.score,
            ctx.private,
            selection,
            rival,
            new,
        )
        card = store.cards.start(setup, subject.record, saving=bool(record))
        if saved_to := store.cards.saved_to(card):
            clear_passing_details(store, saved_to)
        return posted(ctx, store.guesses.scoreboard(card))

    return await ctx.write(work)


@command(
    "live show",
    N_("Post the card again, when chat has buried it"),
    topic=Topic.LIVE,
    examples=[{}],
)
async def show(ctx: Context) -> Reply:
    def work(store: Store) -> Reply:
        card = store.cards.here()
        wants_a_copy = ctx.private and not card.setup.hidden
        if wants_a_copy or store.cards.role(card) is CardRole.VIEWER:
            return replace(card_reply(store.guesses.scoreboard(card), COPY), private=True)
        return posted(ctx, store.guesses.scoreboard(card))

    return await ctx.read(work)


@command(
    "live score",
    N_("Score a game or undo one, without finding the card"),
    topic=Topic.LIVE,
    describe={"result": N_("What happened")},
    examples=[{"result": "win"}],
    private_by_default=True,
)
async def score_(ctx: Context, result: Literal["win", "loss", "draw", "undo"]) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        card = store.cards.here()
        if result == "undo":
            headline, card = N_("Undone. Now {estimate}"), undo_on_card(store, card, card.version)
        else:
            headline = N_("Scored. Now {estimate}")
            card = score_card(store, card, card.version, Result[result.upper()])
        view = ScoreView.of(_, store.scores.of(card))
        if view.has_no_basis:  # any game is some
            headline = N_("Undone. Can't tell yet who will win")
        return Reply(
            label=view.label,
            headline=view.headline
            if view.score.is_decided
            else _(headline, estimate=view.next_game),
            lines=view.lines,
            data=view.data,
            private=card.setup.hidden,
        )

    return await ctx.write(work)


@command(
    "live cohost",
    N_("Let someone else score on your card, and so add to its record"),
    topic=Topic.LIVE,
    describe={"member": N_("Who"), "remove": N_("Stop them instead")},
    examples=[],
    private_by_default=True,
)
async def cohost(ctx: Context, member: MemberOption, *, remove: bool = False) -> Reply:
    _ = ctx.language
    name = quoted(ctx.language, tidy(member.name))

    def work(store: Store) -> None:
        card = store.cards.here()
        if card.setup.hidden:
            raise ShoritsuError(
                "Your card is private, so a co-host could not see it.",
                "End it, and start one that everyone can see.",
            )
        store.cards.set_cohost(card, member.id, wanted=not remove)

    await ctx.write(work)
    if remove:
        return Reply(_("{name} is no longer a co-host", name=name))
    return Reply(
        _("{name} is now a co-host", name=name),
        [_("Until the card ends, they can score, undo, lock guesses, repost it and end it.")],
    )


@command("live end", N_("Close the card, with a summary"), topic=Topic.LIVE, examples=[{}])
async def end(ctx: Context) -> Reply:
    def work(store: Store) -> Reply:
        card = store.cards.here()
        summary = summary_reply(language_for(card.setup.language), store.guesses.scoreboard(card))
        store.scores.end(card)
        return replace(summary, private=card.setup.hidden)

    return await ctx.write(work)


async def _against(
    ctx: Context,
    own: Player,
    typed: str,
    league: str | None,
    conditions: Conditions,
    where: str | None,
    *,
    has_a_start: bool,
) -> tuple[Player, Opponent, Tally]:
    """The player as the card names them, the forecast as /versus gives it, and its new games.

    If the card `has_a_start` in a record or in counts, it goes by no other of the player's.
    """
    called = own.record.name if own.record else own.name
    named, second = await find_pair(ctx, called or "0-0", typed, league, strangers=True)
    has_games = bool(own.typed and own.typed.tally.games)
    is_a_label = named.is_stranger or (has_a_start and named.record and not named.league)
    if own.record or not own.name or is_a_label or (has_games and second.typed):
        first = replace(own, name=called)
    elif named.rating is not None and second.rating is None:
        first = replace(own, name=named.name or own.name)
    else:
        first = named
    second = await as_opponent(ctx, first, second, typed, strangers=True)
    is_a_person, shown = bool(second.name), own.name if own.record else first.name or own.name
    if second.rating is not None and first.rating is None and not await _has_ratings(ctx, first):
        if (rated := read_name(own.name)).rating is not None:
            first, shown = rated, rated.name or own.name
        else:  # a lone rating tells nothing, and the card says that it is a guess
            second = Player(second.name or typed)
    found = await forecast_for(ctx, first, second, conditions, [Asked.of(ctx, None, where)])
    rival = Opponent(
        found.names[1],
        is_a_person,
        found.side,
        **vars(found.before),
        basis=found.basis.kind,
        doubts=found.doubts,
        is_shogi=found.is_shogi,
    )
    player = Player(
        shown,
        typed=None if has_games else first.typed,
        record=None if first.league else first.record,
    )
    return player, rival, found.unsaved


async def _has_ratings(ctx: Context, player: Player) -> bool:
    """Whether their saved games give a scale to set an opponent's rating on."""
    record = player.record
    names = await ctx.read(lambda store: store.vocabulary(record).names()) if record else []
    return Field.OPPONENT_RATING in names


def _selection(ctx: Context, store: Store, subject: Subject, asked: Asked) -> Selection:
    if subject.record is None:
        return typed_subject(ctx, subject.history, asked).chosen.selection
    if subject.record.league:
        raise ShoritsuError(
            "A live card follows one player, and {name} is a league.",
            "Name a player's own record, or two of its players in {option[name]} and "
            "{option[opponent]}.",
            name=subject.record.name,
        )
    selection = choose(ctx, store, [subject.record], asked).selection
    if access.may_write(ctx.caller, subject.record) and len(selection.details) < len(
        selection.terms
    ):
        raise ShoritsuError(
            "Games scored on the card are saved with its details, so each needs a single value.",
            "Write {option[where]} like deck=Ember, side=first.",
        )
    return selection
