"""The reply: what to bring and how sure that is, the map, and then the figures behind it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from commands.kit import N_, Language
from commands.kit.reply import Fact, Line, Picture, Reply, Section
from commands.loading.subjects import Subject
from commands.options.columns import field_word, value_text
from commands.options.grouping import HALF_WORDS
from commands.wording.estimates import draw_notes
from commands.wording.fitting import fitted_sections
from commands.wording.numbers import percent
from commands.wording.phrases import listed, shortened, tally_text
from core.analysis.matchups import LIKELY, SURE, Margin, MatchupCell, MatchupTable
from core.analysis.openings import FAMILY_NAMES
from core.games.details import Field
from core.limits import MAX_DETAIL_LENGTH
from core.plots.specs import Header, Heading, HeatMapSpec, Tile
from core.stats.matchups import Rate

_LONGEST_NAME = 24
# Values that an import or a split made up, so they are ours to translate.
_OUR_WORDS: dict[tuple[str | None, str], str] = {
    (Field.SIDE, "white"): N_("White"),
    (Field.SIDE, "black"): N_("Black"),
    **{(Field.HALF, half): words for half, words in HALF_WORDS.items()},
}
_ENOUGH_GAMES = 10
_ROOM_FOR_FIGURES = 1_000  # of the 1,024 characters in an alt text


def _percent(share: float) -> str:
    """A percentage from a few thousand draws, which say nothing finer than >99%."""
    return percent(share if 0.005 < share < 0.995 else round(share), 0)


@dataclass(frozen=True)
class MatchupView:
    """The words for a table's rows, columns, figures and verdict."""

    language: Language
    table: MatchupTable

    def key(self, margin: Margin, axis: str | None) -> str:
        """A row's or a column's whole name, as it is stored."""
        _ = self.language
        if margin.level is None:
            return _("(others)") if axis else _("(all)")
        return value_text(_, margin.level, MAX_DETAIL_LENGTH)

    def row(self, margin: Margin) -> str:
        return self._name(margin, self.table.axes.rows)

    def column(self, margin: Margin) -> str:
        return self._name(margin, self.table.axes.columns)

    def against(self, margin: Margin) -> str:
        name = self.column(margin)
        versus = self.table.axes.columns_are_opponents and margin.level is not None
        return self.language("vs {name}", name=name) if versus else name

    def share(self, margin: Margin) -> str:
        return percent(margin.share, 0, exact=True)

    def span(self, rate: Rate) -> str:
        low, high = map(_percent, rate.interval)
        return self.language("{low} to {high}", low=low, high=high)

    def rate(self, rate: Rate) -> str:
        return self.language("{rate} ({span})", rate=_percent(rate.mean), span=self.span(rate))

    def detail(self, name: str) -> str:
        return shortened(field_word(self.language, name), _LONGEST_NAME)

    @property
    def axes(self) -> str:
        return " × ".join(map(self.detail, self.table.axes.names))

    @property
    def headline(self) -> str:
        _ = self.language
        table = self.table
        if len(table.picks) > 1:
            name, chance = self.row(table.lead), table.lead.chance or 0
            if chance < LIKELY:
                return _("Can't tell yet: {name} leads", name=name)
            if chance < SURE:
                return _("{name} is probably your best", name=name)
            if table.axes.rows_are_brought:
                return _("Bring {name}", name=name)
            return _("{name} is your best", name=name)
        if table.weakest_is_clear:
            return self.weakest
        if len(table.threats) > 1:
            return _("Can't tell yet: {name} looks worst", name=self.column(table.lead))
        return _("Only one matchup so far")

    @property
    def weakest(self) -> str:
        _ = self.language
        worst = self.table.threats[0]
        if (worst.chance or 0) < SURE:
            return _("Probably weakest: {name}", name=self.against(worst))
        return _("Weakest: {name}", name=self.against(worst))

    def _name(self, margin: Margin, axis: str | None) -> str:
        key = self.key(margin, axis)
        ours = key if key in FAMILY_NAMES else _OUR_WORDS.get((axis, key))
        return shortened(self.language(ours) if ours else key, _LONGEST_NAME)


def report(_: Language, table: MatchupTable, subject: Subject) -> Reply:
    view, notes = MatchupView(_, table), subject.notes
    if table.pilots > 1:
        notes.append(
            _(
                "Pooled from {count:,} players, allowing for each one's strength.",
                count=table.pilots,
            )
        )
    if left_out := subject.history.tally.games - table.tally.games:
        notes.append(
            _.plural(
                "{count} game lacks a detail, so is left out.",
                "{count} games lack a detail, so are left out.",
                left_out,
            )
        )
    lines = _lines(view)
    return Reply(
        label=subject.label,
        headline=view.headline,
        lines=lines,
        details=[*_picks(view), *_field(view), _method(view, subject)],
        notes=notes,
        picture=_picture(view, subject.label, lines),
        data=_data(view) | {"left_out": left_out, **subject.chosen.data},
    )


def _lines(view: MatchupView) -> list[str]:
    _ = view.language
    table, lead = view.table, view.table.lead
    rate, chance = view.rate(lead.rate), _percent(lead.chance or 0)
    if len(table.picks) > 1:
        lines = [
            _("{rate} against the recent field", rate=rate)
            if table.axes.columns_are_opponents
            else _("Expected win rate: {rate}", rate=rate),
            _("{chance} likely to be the best of {count}", chance=chance, count=len(table.picks)),
        ]
        if table.weakest_is_clear:
            worst = _percent(table.threats[0].rate.mean)
            return [*lines, _("{rate} ({span})", rate=view.weakest, span=worst)]
        return [*lines, _("No clear weak spot yet")] if len(table.threats) > 1 else lines
    if len(table.threats) > 1:
        return [
            _("{term}: {detail}", term=view.against(lead), detail=rate),
            _(
                "{chance} likely to be the worst of {count}",
                chance=chance,
                count=len(table.threats),
            ),
        ]
    return [_("Expected win rate: {rate}", rate=rate)]


def _picks(view: MatchupView) -> list[Section]:
    _ = view.language

    def fact(pick: Margin) -> Fact:
        detail = _(
            "{rate}, {tally}, {chance} to be best",
            rate=view.rate(pick.rate),
            tally=tally_text(_, pick.tally),
            chance=_percent(pick.chance or 0),
        )
        return Fact(view.row(pick), detail)

    picks = view.table.picks if len(view.table.picks) > 1 else []
    return fitted_sections(_, _("Expected win rates (95% sure)"), map(fact, picks))


def _field(view: MatchupView) -> list[Section]:
    _ = view.language
    table = view.table

    def fact(column: Margin) -> Fact:
        detail = _(
            "{share} of games. You win {rate}, {tally}",
            share=view.share(column),
            rate=view.rate(column.rate),
            tally=tally_text(_, column.tally),
        )
        return Fact(view.against(column), detail)

    if not (axis := table.axes.columns):
        return []
    title = _(
        "{name} (shares of the last {count:,})",
        name=_("The field") if table.axes.columns_are_opponents else view.detail(axis),
        count=table.recent,
    )
    return fitted_sections(_, title, map(fact, table.columns))


def _method(view: MatchupView, subject: Subject) -> Section:
    _ = view.language
    lines: list[Line] = [
        _(
            "Games are split by {axes}. Each cell is pulled towards its row and column, "
            "so a lucky 1–0 counts for little.",
            axes=view.axes,
        ),
        *draw_notes(_, view.table.tally.draws, subject.draw_rule),
    ]
    return Section(_("How to read it"), lines)


def _data(view: MatchupView) -> dict[str, object]:
    table, axes = view.table, view.table.axes

    def ranked(margins: list[Margin], axis: str | None, chance: str) -> list[dict[str, object]]:
        return [
            {"name": view.key(margin, axis), **asdict(margin.rate), chance: margin.chance}
            for margin in margins
        ]

    return {
        "rows": axes.rows,
        "columns": axes.columns,
        "pilots": table.pilots,
        "cells": [
            {"row": view.key(row, axes.rows), "column": view.key(column, axes.columns)}
            | asdict(cell.tally)
            | asdict(cell.rate)
            for row, cells in zip(table.rows, table.cells, strict=True)
            for column, cell in zip(table.columns, cells, strict=True)
        ],
        "field": [
            {"name": view.key(column, axes.columns), "share": column.share}
            for column in table.columns
        ],
        "picks": ranked(table.picks, axes.rows, "p_best"),
        "weakest": ranked(table.threats, axes.columns, "p_worst"),
    }


def _picture(view: MatchupView, label: str | None, lines: Sequence[str]) -> Picture:
    """The heat map, with its longer axis down the page."""
    _ = view.language
    table = view.table
    versus = table.axes.columns_are_opponents
    rows = tuple(_row(view, row) for row in table.rows)
    columns = tuple(_column(view, column) for column in table.columns)
    tiles = tuple(tuple(map(_tile, line)) for line in table.cells)
    corner = (
        _("vs the field") if versus else _("expected"),
        _("share of the field") if versus else _("share of games") if table.axes.columns else "",
    )
    header = Header(
        name=view.headline,
        tally="",
        subtitle=" · ".join([shortened(label or "", 24), tally_text(_, table.tally)]),
        number=_percent(table.lead.rate.mean),
        caption=_("win rate · {chance} likely best", chance=_percent(table.lead.chance or 0))
        if len(table.picks) > 1
        else _("95% sure: {span}", span=view.span(table.lead.rate)),
    )
    key = _("unfavoured"), _("favoured"), _("under {games} games", games=_ENOUGH_GAMES)
    if table.rows_go_down:
        spec = HeatMapSpec(header, columns, rows, tiles, corner[::-1], key)
    else:
        spec = HeatMapSpec(header, rows, columns, tuple(zip(*tiles, strict=True)), corner, key)
    return Picture(spec, _alt_text(view, lines))


def _row(view: MatchupView, row: Margin) -> Heading:
    _ = view.language
    best = len(view.table.picks) > 1 and row == view.table.lead
    low, high = (_percent(end).removesuffix("%") for end in row.rate.interval)
    span = _("{low}–{high}%", low=low, high=high)
    return Heading(view.row(row), _percent(row.rate.mean), span, standing="best" if best else None)


def _column(view: MatchupView, column: Margin) -> Heading:
    if not view.table.axes.columns:
        return Heading("", "")
    table = view.table
    most = max(other.share for other in table.columns)
    named = table.weakest_is_clear or table.lead is table.threats[0]
    return Heading(
        view.against(column),
        view.share(column),
        bar=column.share / most,
        standing="worst" if named and column == table.threats[0] else None,
    )


def _tile(cell: MatchupCell) -> Tile:
    tally = cell.tally
    counts = tally.wins, tally.losses, *[tally.draws] * bool(tally.draws)
    return Tile(
        cell.rate.mean,
        _percent(cell.rate.mean),
        "–".join(f"{count:,}" for count in counts) if tally.games else "",
        thin=tally.games < _ENOUGH_GAMES,
    )


def _alt_text(view: MatchupView, lines: Sequence[str]) -> str:
    """The verdict, then as many of the map's rows as fit."""
    _ = view.language
    table = view.table
    parts = [
        _("A heat map of win rates by {axes}", axes=view.axes),
        view.headline,
        *lines,
        _("Columns: {names}", names=listed(_, map(view.column, table.columns))),
    ]
    for row, cells in zip(table.rows, table.cells, strict=True):
        rates = listed(_, (_percent(cell.rate.mean) for cell in cells))
        parts.append(_("{term}: {detail}", term=view.row(row), detail=rates))
    return shortened("\n".join(parts), _ROOM_FOR_FIGURES)
