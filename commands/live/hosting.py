"""The commands with which a host runs a live card."""

from dataclasses import replace
from typing import Literal

from commands.kit import N_, Context, Topic, command, language_for
from commands.kit.declarations import MemberOption
from commands.kit.reply import Reply
from commands.live.card import COPY, card_reply, posted
from commands.live.opponent import Player, league_in, opponent_for
from commands.live.wording import ScoreView, summary_reply
from commands.loading import suggestions as bout_suggestions
from commands.loading.subjects import Subject, two_records, typed_history, typed_subject
from commands.options import Count, Name, Notation, PriorWeight, Terms, suggestions
from commands.options.figures import Chance, FirstTo, read_prior_mean, read_score
from commands.options.selecting import Asked, choose
from commands.wording.phrases import quoted
from core.errors import ShoritsuError
from core.games.selection import Selection
from core.live.cards import Setup
from core.models import History, Result, Tally
from core.parsing.text import tidy, visible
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
        "opponent": N_("The opponent: a name, a record such as 30-12, or a rating"),
        "side": N_("The first player's side in the next game, such as home or white"),
    },
    suggest={
        "record": suggestions.readable_records,
        "where": suggestions.where,
        "opponent": bout_suggestions.opponents,
        "side": bout_suggestions.sides,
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
    league = await league_in(ctx, record) if opponent and name else None
    record, counts, rival = None if league else record, Tally(wins or 0, losses or 0), None
    if record and (wins, losses) != (None, None):
        raise two_records()
    series_start = read_score(score, first_to)
    if opponent or side:
        player = Player(tidy(name or ""), record or f"{counts.wins}-{counts.losses}", where, league)
        rival = await opponent_for(ctx, player, tidy(opponent or ""), tidy(side or ""))

    def work(store: Store) -> Reply:
        subject = _starting_point(store, record) if record else None
        subject = subject or Subject(History(counts))
        setup = Setup(
            ctx.language.code,
            visible(name) or None,
            subject.history,
            subject.prior(beta, read_prior_mean(ctx, prior_mean)),
            first_to,
            series_start,
            hidden=ctx.private,
            selection=_selection(ctx, store, subject, Asked.of(ctx, None, where)),
            opponent=rival,
        )
        return posted(ctx, store.guesses.scoreboard(store.cards.start(setup, subject.record)))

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
            headline, card = N_("Undone. Now {estimate}"), store.scores.undo(card, card.version)
        else:
            headline = N_("Scored. Now {estimate}")
            card = store.scores.add(card, card.version, Result[result.upper()])
        view = ScoreView(_, store.scores.of(card))
        return Reply(
            label=view.label,
            headline=_(headline, estimate=view.next_game),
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


def _starting_point(store: Store, typed: str) -> Subject:
    if history := typed_history(typed):
        return Subject(history)
    # As with /record add, a new name starts a new record.
    record = store.records.find(typed) or store.records.to_add_to(typed)
    return Subject(History(), record or store.records.create(typed))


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
