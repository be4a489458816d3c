"""The matchup map, with its longer axis down the page."""

from collections.abc import Sequence

from commands.kit.reply import Picture
from commands.matchups.wording import Wording, whole_percent
from commands.wording.phrases import listed, shortened, tally_text
from core.analysis.matchups import Margin, Matchup
from core.plots.specs import Header, Heading, HeatMapSpec, Tile

_ENOUGH_GAMES = 10
_ROOM_FOR_FIGURES = 1_000  # of the 1,024 characters in an alt text


def picture(words: Wording, label: str | None, lines: Sequence[str]) -> Picture:
    _ = words.language
    table = words.table
    versus = table.axes.columns_are_opponents
    rows = tuple(_row(words, row) for row in table.rows)
    columns = tuple(_column(words, column) for column in table.columns)
    tiles = tuple(tuple(map(_tile, line)) for line in table.cells)
    corner = (
        _("vs the field") if versus else _("expected"),
        _("share of the field") if versus else _("share of games") if table.axes.columns else "",
    )
    header = Header(
        name=words.headline,
        tally="",
        subtitle=" · ".join([shortened(label or "", 24), tally_text(_, table.tally)]),
        number=whole_percent(words.lead.rate.mean),
        caption=_("win rate · {chance} likely best", chance=whole_percent(words.lead.chance or 0))
        if len(table.picks) > 1
        else _("95% sure: {span}", span=words.span(words.lead.rate)),
    )
    key = _("unfavoured"), _("favoured"), _("under {games} games", games=_ENOUGH_GAMES)
    if table.rows_go_down:
        spec = HeatMapSpec(header, columns, rows, tiles, corner[::-1], key)
    else:
        spec = HeatMapSpec(header, rows, columns, tuple(zip(*tiles, strict=True)), corner, key)
    return Picture(spec, _alt_text(words, lines))


def _row(words: Wording, row: Margin) -> Heading:
    _ = words.language
    best = len(words.table.picks) > 1 and row == words.lead
    low, high = (whole_percent(end).removesuffix("%") for end in row.rate.interval)
    span = _("{low}–{high}%", low=low, high=high)
    return Heading(
        words.row(row), whole_percent(row.rate.mean), span, standing="best" if best else None
    )


def _column(words: Wording, column: Margin) -> Heading:
    if not words.table.axes.columns:
        return Heading("", "")
    table = words.table
    most = max(other.share for other in table.columns)
    named = words.weakest_is_clear or words.lead is table.threats[0]
    return Heading(
        words.against(column),
        words.share(column),
        bar=column.share / most,
        standing="worst" if named and column == table.threats[0] else None,
    )


def _tile(cell: Matchup) -> Tile:
    tally = cell.tally
    counts = tally.wins, tally.losses, *[tally.draws] * bool(tally.draws)
    return Tile(
        cell.rate.mean,
        whole_percent(cell.rate.mean),
        "–".join(f"{count:,}" for count in counts) if tally.games else "",
        thin=tally.games < _ENOUGH_GAMES,
    )


def _alt_text(words: Wording, lines: Sequence[str]) -> str:
    """The verdict, then as many of the map's rows as fit."""
    _ = words.language
    table = words.table
    parts = [
        _("A heat map of win rates by {axes}", axes=words.axes),
        words.headline,
        *lines,
        _("Columns: {names}", names=listed(_, map(words.column, table.columns))),
    ]
    for row, cells in zip(table.rows, table.cells, strict=True):
        rates = listed(_, (whole_percent(cell.rate.mean) for cell in cells))
        parts.append(_("{term}: {detail}", term=words.row(row), detail=rates))
    return shortened("\n".join(parts), _ROOM_FOR_FIGURES)
