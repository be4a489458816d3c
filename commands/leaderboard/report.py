"""Lays one page of a ranking out as a reply."""

from dataclasses import asdict
from itertools import groupby
from operator import attrgetter

from commands.kit import N_, Context, Language
from commands.kit.buttons import Paging
from commands.kit.reply import Download, Fact, Line, Reply, Section
from commands.leaderboard import verdicts
from commands.leaderboard.picture import ranking_picture
from commands.leaderboard.ranking import Ranking, Request, Source
from commands.wording.fitting import fitted_sections
from commands.wording.forecasts import as_of_text, rating_text
from commands.wording.numbers import percent, plain
from commands.wording.phrases import shortened, tally_text
from core.models import DrawRule
from core.ratings.board import SETTLING_GAMES, Board, Drifting, LearnedPrior, Place
from core.ratings.results import MASS
from core.ratings.skills import AVERAGE_RATING
from core.ratings.strength import CHAINS, CONVERGED_R_HAT

_PAGE_SIZE = 10
_APART = {"idle": N_("Long idle"), "retired": N_("Retired"), "unlisted": N_("Unranked")}
_TITLES = {
    "rate": N_("Estimated true win rate"),
    "strength": N_("Win rate if everyone played everyone"),
    "form": N_("Rating now"),
}


def page_of(ranking: Ranking, request: Request) -> Paging:
    places = ranking.board.places
    usual = places.index(ranking.named[0]) // _PAGE_SIZE + 1 if ranking.named else 1
    return Paging(request.page or usual, len(places), _PAGE_SIZE)


def ranking_reply(
    ctx: Context, source: Source, ranking: Ranking, request: Request, page: Paging
) -> Reply:
    _ = ctx.language
    board = ranking.board
    data = {"method": request.method, **_data(ranking), **page.data}
    if not ranking.matchup and all(place.away for place in board.places):
        hint = _("Report a game with {match}.", match=ctx.syntax.command("match"))
        notes = verdicts.key_to_marks(_, board, slice(0))
        return Reply(_("Nobody is ranked yet"), [hint], notes=notes, label=source.label, data=data)
    headline, lines = _opening(_, ranking)
    title, notes, method = _(_TITLES[request.method]), [*source.notes], _fit_notes(_, board)
    key = verdicts.key_to_marks(_, board, page.span)
    if isinstance(board.fit, Drifting):
        notes = [*key, as_of_text(_, board.fit.as_of), *notes]
    else:
        if not ranking.named:
            lines += verdicts.surprises(_, board, page.span)
        notes = [*key, *notes]
        method += _draw_notes(ctx, board, request.draws)
    if board.idle:
        method.append(_("Not ranked, having no game that counts: {count:,}.", count=board.idle))
    return Reply(
        label=source.label,
        headline=headline,
        lines=[*lines, *verdicts.warnings(ctx, ranking)],
        notes=[*page.notes(ctx), *notes],
        details=[
            *_sections(_, title, board, page.span),
            Section(_("How it was ranked"), method),
            *source_sections(_, source),
        ],
        picture=ranking_picture(_, ranking, page.span, title),
        download=Download("leaderboard.csv", ranking.table) if ranking.table else None,
        data=data,
    )


def source_sections(_: Language, source: Source) -> list[Section]:
    return [Section(_("Where the games came from"), source.details)] if source.details else []


def _opening(_: Language, ranking: Ranking) -> tuple[str, list[str]]:
    board = ranking.board
    if ranking.matchup:
        return verdicts.matchup_opening(_, ranking, ranking.matchup)
    if ranking.named:
        [place] = ranking.named
        if place.away == "unlisted":
            return _("{name} is not on this table", name=verdicts.name_of(_, place)), []
        headline = _(
            "{name} is number {rank:,} of {count:,}",
            name=verdicts.name_of(_, place),
            rank=place.rank,
            count=len(board.places),
        )
        return headline, []
    return verdicts.headline(_, board), verdicts.headline_lines(_, board)


def _sections(_: Language, title: str, board: Board, shown: slice) -> list[Section]:
    several_groups, sections = board.groups > 1, []
    for away, places in groupby(board.places[shown], attrgetter("away")):
        facts = [_row(_, board, place, with_group=several_groups) for place in places]
        sections += fitted_sections(_, _(_APART[away]) if away else title, facts)
    return [
        Section(section.title, [part for line in section.lines for part in _split(line)])
        for section in sections
    ]


def _row(_: Language, board: Board, place: Place, *, with_group: bool) -> Fact:
    """Two short lines, since a phone would break one long line anywhere."""
    small = [tally_text(_, place.tally)]
    if place.away and place.last_played:
        small.append(_("last played {day}", day=place.last_played))
    elif len(board.places) > 1 and not place.away:
        chance = verdicts.sampled_chance(place.chance_best)
        small.append(_("{chance} likely to be the best", chance=chance))
    if with_group:
        small.append(_("group {number:,}", number=place.group))
    if isinstance(board.fit, Drifting):
        figure = rating_text(_, place.estimate, place.interval)
    else:
        interval = verdicts.range_text(_, place.interval)
        figure = _("{estimate} ({range})", estimate=percent(place.estimate), range=interval)
    if not place.away:
        figure = f"{figure} {verdicts.marks(_, place)}".rstrip()
    name = shortened(place.name, verdicts.LONGEST_NAME)
    return Fact(f"{place.rank}. {name}", figure + "\n" + " · ".join(small))


def _split(line: Line) -> list[Line]:
    assert isinstance(line, Fact)
    first, second = line.detail.split("\n")
    return [Fact(line.term, first), second]


def _fit_notes(_: Language, board: Board) -> list[str]:
    fit, level = board.fit, percent(MASS, 0)
    notes = [_("Brackets hold {level} credible intervals.", level=level)]
    if isinstance(fit, Drifting):
        scale = _("An average player is {rating}.", rating=AVERAGE_RATING)
        settling = _("A rating is provisional until {games} games.", games=SETTLING_GAMES)
        return [*notes, scale, settling]
    if len({place.provisional for place in board.places}) > 1:
        cautious = N_("Under {games} games, a record is ranked by the low end of its interval.")
        notes.append(_(cautious, games=SETTLING_GAMES))
    if isinstance(fit, LearnedPrior):
        games = f"{fit.weight:.2g}"
        prior = _(
            "Prior, learned from the group: centred on {mean}, and worth about {games} games.",
            mean=percent(fit.mean),
            games=plain(float(games)),
        )
        return [*notes, prior]
    notes.append(
        _(
            "Gibbs sampling: {chains} chains of {sweeps:,} sweeps, {verdict} "
            "(R-hat {r_hat:.3f}; up to {limit} is fine).",
            chains=CHAINS,
            sweeps=fit.convergence.sweeps,
            verdict=_("converged") if fit.convergence.converged else _("not converged"),
            r_hat=fit.convergence.r_hat,
            limit=CONVERGED_R_HAT,
        )
    )
    if count := fit.unranked_opponents:
        notes.append(
            _(
                "Opponents with no record here, who count but are not listed: {count:,}.",
                count=count,
            )
        )
    return notes


def _draw_notes(ctx: Context, board: Board, rule: DrawRule) -> list[str]:
    _ = ctx.language
    if not any(place.tally.draws for place in board.places):
        return []
    if rule is DrawRule.HALF:
        return [_("Each draw counts as half a win, so the rates are expected scores.")]
    option = ctx.syntax.option("draws")
    return [_("Draws are left out of the estimates. {draws} can count them as half.", draws=option)]


def _data(ranking: Ranking) -> dict[str, object]:
    fit = ranking.board.fit
    data: dict[str, object] = {
        "ranking": [
            {
                "rank": place.rank,
                "name": place.name,
                "estimate": place.estimate,
                "interval": place.interval,
                "p_best": place.chance_best,
                "raw": place.raw,
                **vars(place.tally),
                "provisional": place.provisional,
                **({} if isinstance(fit, LearnedPrior) else {"group": place.group}),
                **(_activity(place) if isinstance(fit, Drifting) else {}),
            }
            for place in ranking.board.places
        ]
    }
    if ranking.matchup:
        data["matchup"] = {
            "player": ranking.named[0].name,
            "opponent": ranking.named[1].name,
            "chance": ranking.matchup.chance,
            "interval": ranking.matchup.interval,
        }
    if isinstance(fit, LearnedPrior):
        return data | {"prior": asdict(fit)}
    if isinstance(fit, Drifting):
        data["as_of"] = fit.as_of and fit.as_of.isoformat()
    else:
        data |= asdict(fit.convergence)
        data |= {"converged": fit.convergence.converged, "chains": CHAINS, "shape": fit.shape}
    data["groups"] = ranking.board.groups
    return data


def _activity(place: Place) -> dict[str, object]:
    return {
        "last_played": place.last_played and place.last_played.isoformat(),
        "idle": place.away == "idle",
        "retired": place.away == "retired",
        "climb": place.climb,
    }
