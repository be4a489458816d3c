"""What several exhibits are built from."""

from collections.abc import Sequence

from commands.kit import Language
from commands.kit.reply import Picture
from commands.wording.estimates import EstimateView
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.models import Tally
from core.plots.specs import Header, Marker, ShareBar, SharesSpec
from core.stats.beta import Prior
from core.stats.estimate import estimate

STREAK = Tally(28, 0)  # Sota Fujii's, by June 2017


def view_of(
    _: Language, tally: Tally, beta: float = Prior.beta, name: str | None = None
) -> EstimateView:
    return EstimateView(_, estimate(tally, Prior(beta)), name)


def heading(title: str, subtitle: str, number: str = "", caption: str = "") -> Header:
    return Header(None, title, subtitle, number, caption)


def bar(label: str, share: float, *, emphasised: bool = False, decimals: int = 1) -> ShareBar:
    return ShareBar(label, share, percent(share, decimals, exact=True), emphasised)


def bars_picture(
    _: Language, header: Header, measure: str, bars: Sequence[ShareBar], limit: Marker | None = None
) -> Picture:
    values = [_("{term}: {detail}", term=each.label, detail=each.value) for each in bars]
    values += [limit.label] if limit else []
    alt_text = _("A bar chart ({measure}). {values}", measure=measure, values=listed(_, values))
    return Picture(SharesSpec(header, measure, tuple(bars), limit), alt_text)
