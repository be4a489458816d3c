"""A server's title odds as an overlay shows them, worded and measured."""

from dataclasses import dataclass, replace

from commands.kit import Context, Language, language_for
from commands.loading.cups import cup_here, lineup_now, running_odds
from commands.wording.tournaments import chance_text, entrant_name
from core.live.links import Overlay
from core.records import access
from core.tournaments.odds import Odds

_ROWS = 8


@dataclass(frozen=True)
class Contender:
    name: str
    text: str
    share: float


@dataclass(frozen=True)
class TitleOdds:
    language: str
    name: str
    detail: str
    rows: list[Contender]


class TitleFollower:
    """For one feed. It simulates again only if the tournament changed, and not for each guess."""

    def __init__(self) -> None:
        self._made_from: object = None
        self._shown: TitleOdds | None = None

    async def shown(self, ctx: Context, overlay: Overlay, code: str | None) -> TitleOdds | None:
        ctx = replace(ctx, caller=access.where_asked(overlay))
        if not (cup := await ctx.read(lambda store: cup_here(store, None))):
            return None
        _ = language_for(code or cup.language or "en")
        if self._made_from != (made_from := (cup, cup.league.revision, _.code)):
            if not (odds := await running_odds(ctx)):
                return None
            is_rough = (await lineup_now(ctx, cup)).doubts and not odds.is_decided
            detail = " · ".join([_("Title odds"), *[_("rough guess")] * bool(is_rough)])
            self._shown = TitleOdds(_.code, cup.league.name, detail, _rows(_, odds))
            self._made_from = made_from
        return self._shown


def _rows(_: Language, odds: Odds) -> list[Contender]:
    rows, order = [], odds.order
    for one in order if len(order) <= _ROWS else order[: _ROWS - 1]:
        chance = float(odds.title[one])
        text = _("Champion") if chance and odds.schedule.is_over else chance_text(chance)
        rows.append(Contender(entrant_name(odds.schedule.tournament, one), text, chance))
    if rest := order[len(rows) :]:
        chance = min(float(odds.title[rest].sum()), 1)
        others = _("The other {count:,}", count=len(rest))
        rows.append(Contender(others, chance_text(chance), chance))
    return rows
