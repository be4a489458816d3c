"""The audience's standings: the leaders on the card, and everyone behind its button."""

from collections.abc import Sequence

from commands.kit import Context, Language
from commands.kit.buttons import Paging
from commands.kit.reply import Button, Fact, Reply, Section, action
from commands.polls import erase_button
from commands.wording.numbers import percent, plain
from commands.wording.phrases import shortened
from core.live.cards import Card, Scoreboard, card_over
from core.live.standings import GUESSER_PRIOR, Guesser, Hits
from core.store.transaction import Store

_LEADERS, _LONGEST_LEADER = 3, 16
_ON_A_PAGE = 15


@action("live_standings")
async def open_(ctx: Context, card_id: int) -> Reply:
    return await ctx.read(lambda store: _page(ctx, store, card_id, 1, private=True))


@action("live_page")
async def turn_to(ctx: Context, card_id: int, page: int) -> Reply:
    return await ctx.read(lambda store: _page(ctx, store, card_id, page, private=False))


def standings_button(_: Language, card: Card) -> Button:
    return Button(_("Standings"), open_.call(card.id))


def standings_sections(_: Language, board: Scoreboard, *, named: bool = True) -> list[Section]:
    """Text that will be stored must not be `named`, since a guesser may erase their name."""
    guessers = board.standings.guessers
    if not guessers:
        return []
    leaders = _ranked(_, [(rank, one) for rank, one in guessers[:_LEADERS] if _leads(one)])
    return [
        *([Section(_("Best guessers"), leaders)] if leaders and named else []),
        _rivals(_, board),
    ]


def best_guessers(_: Language, board: Scoreboard) -> list[Fact]:
    """One line on whoever is first."""
    first = [one for rank, one in board.standings.guessers if rank == 1 and _leads(one)]
    if not first:
        return []
    others = f" +{len(first) - 1:,}" if len(first) > 1 else ""
    name, hits = shortened(first[0].name, _LONGEST_LEADER), f"{first[0].right:,}/{first[0].tries:,}"
    return [Fact(_("Best guesser"), _("{text} ({aside})", text=name + others, aside=hits))]


def _leads(guesser: Guesser) -> bool:
    return guesser.right > 0 and 2 * guesser.right >= guesser.tries


def standings_data(board: Scoreboard) -> dict[str, object]:
    standings = board.standings
    return {
        "majority": vars(standings.majority),
        "favourite": vars(standings.favourite),
        "ceiling": board.score.ceiling,
    }


def _page(ctx: Context, store: Store, card_id: int, asked: int, *, private: bool) -> Reply:
    _ = ctx.language
    card = store.cards.by_id(card_id)
    if card is None:
        raise card_over()
    board = store.guesses.scoreboard(card)
    guessers = board.standings.guessers
    if not guessers:
        advice = _("They appear once a game that someone guessed is won or lost.")
        return Reply(_("No standings yet"), [advice], buttons=[erase_button(_)], private=private)

    page = Paging(asked, len(guessers), _ON_A_PAGE)
    own = [(rank, one) for rank, one in guessers if one.user_id == ctx.caller.user_id]
    headline = _("None of your guesses has been settled yet")
    for rank, one in own:
        headline = _(
            "You are number {rank:,} of {count:,}, with {hits}",
            rank=rank,
            count=len(guessers),
            hits=_hits(_, Hits(one.right, one.tries)),
        )
    notes = [
        _(
            "Everyone starts with {beta} right and {beta} wrong, so one lucky guess does not lead.",
            beta=plain(GUESSER_PRIOR.beta),
        ),
        _("A rule that could not choose gets half a point. Draws void guesses."),
        _(
            "The ceiling is the long-run best for someone who knows only the true win rate. "
            "In the long run, mixing guesses does worse than backing the likelier side."
        ),
    ]
    return Reply(
        headline=headline,
        lines=_ranked(_, guessers[page.span]),
        sections=[_rivals(_, board)],
        notes=notes,
        buttons=[
            *page.buttons(lambda to: turn_to.call(card_id, to), _("Back"), _("Next")),
            erase_button(_),
        ],
        private=private,
    )


def _ranked(_: Language, guessers: Sequence[tuple[int, Guesser]]) -> list[Fact]:
    return [
        Fact(
            f"#{rank} {shortened(one.name)}",
            _(
                "est. {accuracy} ({hits})",
                accuracy=percent(one.accuracy),
                hits=_hits(_, Hits(one.right, one.tries)),
            ),
        )
        for rank, one in guessers
    ]


def _rivals(_: Language, board: Scoreboard) -> Section:
    standings = board.standings
    rules = {
        _("All guesses together"): standings.everyone,
        _("The majority"): standings.majority,
        _("Always the favourite"): standings.favourite,
    }
    facts = [
        Fact(
            name,
            _(
                "{chance} ({remark})",
                chance=percent(hits.share, 0, exact=True),
                remark=_hits(_, hits),
            ),
        )
        for name, hits in rules.items()
    ]
    ceiling = Fact(_("Ceiling (1 − Bayes error)"), percent(board.score.ceiling))
    return Section(_("To beat"), [*facts, ceiling])


def _hits(_: Language, hits: Hits) -> str:
    return _("{right}/{tries:,} right", right=plain(hits.right), tries=hits.tries)
