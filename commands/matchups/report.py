"""The reply: what to bring and how sure that is, the map, and then the figures behind it."""

from dataclasses import asdict

from commands.kit import Language
from commands.kit.reply import Fact, Line, Reply, Section
from commands.loading.subjects import Subject
from commands.matchups.picture import picture
from commands.matchups.wording import Wording, whole_percent
from commands.wording.estimates import draw_notes
from commands.wording.fitting import fitted_sections
from commands.wording.phrases import tally_text
from core.analysis.matchups import Margin, MatchupTable


def report(_: Language, table: MatchupTable, subject: Subject) -> Reply:
    words, notes = Wording(_, table), subject.notes
    if left_out := subject.history.tally.games - table.tally.games:
        notes.append(
            _.plural(
                "{count} game lacks a detail, so is left out.",
                "{count} games lack a detail, so are left out.",
                left_out,
            )
        )
    lines = _lines(words)
    return Reply(
        label=subject.label,
        headline=words.headline,
        lines=lines,
        details=[*_picks(words), *_field(words), _method(words, subject)],
        notes=notes,
        picture=picture(words, subject.label, lines),
        data=_data(words) | {"left_out": left_out, **subject.chosen.data},
    )


def _lines(words: Wording) -> list[str]:
    _ = words.language
    table, lead = words.table, words.lead
    rate, chance = words.rate(lead.rate), whole_percent(lead.chance or 0)
    if len(table.picks) > 1:
        lines = [
            _("{rate} against the recent field", rate=rate)
            if table.axes.columns_are_opponents
            else _("Expected win rate: {rate}", rate=rate),
            _("{chance} likely to be the best of {count}", chance=chance, count=len(table.picks)),
        ]
        if words.weakest_is_clear:
            worst = whole_percent(table.threats[0].rate.mean)
            return [*lines, _("{rate} ({span})", rate=words.weakest, span=worst)]
        return [*lines, _("No clear weak spot yet")] if len(table.threats) > 1 else lines
    if len(table.threats) > 1:
        return [
            _("{term}: {detail}", term=words.against(lead), detail=rate),
            _(
                "{chance} likely to be the worst of {count}",
                chance=chance,
                count=len(table.threats),
            ),
        ]
    return [_("Expected win rate: {rate}", rate=rate)]


def _picks(words: Wording) -> list[Section]:
    _ = words.language

    def fact(pick: Margin) -> Fact:
        detail = _(
            "{rate}, {tally}, {chance} to be best",
            rate=words.rate(pick.rate),
            tally=tally_text(_, pick.tally),
            chance=whole_percent(pick.chance or 0),
        )
        return Fact(words.row(pick), detail)

    picks = words.table.picks if len(words.table.picks) > 1 else []
    return fitted_sections(_, _("Expected win rates (95% sure)"), map(fact, picks))


def _field(words: Wording) -> list[Section]:
    _ = words.language
    table = words.table

    def fact(column: Margin) -> Fact:
        detail = _(
            "{share} of games. You win {rate}, {tally}",
            share=words.share(column),
            rate=words.rate(column.rate),
            tally=tally_text(_, column.tally),
        )
        return Fact(words.against(column), detail)

    if not (axis := table.axes.columns):
        return []
    title = _(
        "{name} (shares of the last {count:,})",
        name=_("The field") if table.axes.columns_are_opponents else words.detail(axis),
        count=table.recent,
    )
    return fitted_sections(_, title, map(fact, table.columns))


def _method(words: Wording, subject: Subject) -> Section:
    _ = words.language
    lines: list[Line] = [
        _(
            "Games are split by {axes}. Each cell is pulled towards its row and column, "
            "so a lucky 1–0 counts for little.",
            axes=words.axes,
        ),
        *draw_notes(_, words.table.tally.draws, subject.draw_rule),
    ]
    return Section(_("How to read it"), lines)


def _data(words: Wording) -> dict[str, object]:
    table, axes = words.table, words.table.axes

    def ranked(margins: list[Margin], axis: str | None, chance: str) -> list[dict[str, object]]:
        return [
            {"name": words.key(margin, axis), **asdict(margin.rate), chance: margin.chance}
            for margin in margins
        ]

    return {
        "rows": axes.rows,
        "columns": axes.columns,
        "cells": [
            {"row": words.key(row, axes.rows), "column": words.key(column, axes.columns)}
            | asdict(cell.tally)
            | asdict(cell.rate)
            for row, cells in zip(table.rows, table.cells, strict=True)
            for column, cell in zip(table.columns, cells, strict=True)
        ],
        "field": [
            {"name": words.key(column, axes.columns), "share": column.share}
            for column in table.columns
        ],
        "picks": ranked(table.picks, axes.rows, "p_best"),
        "weakest": ranked(table.threats, axes.columns, "p_worst"),
    }
