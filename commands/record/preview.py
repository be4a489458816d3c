"""Says what a file holds, how it was read, and what was passed over."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from commands.kit import Context, Language
from commands.kit.reply import Fact, Line, Reply, Section
from commands.options.columns import field_word
from commands.record.wording import DRAW_RULES, game_text, games_text, result_words, size_text
from commands.wording.numbers import plain
from commands.wording.phrases import listed, sequence_text, shortened, some_of
from commands.wording.readings import remark_notes, role_facts, skip_facts
from core.clock import Clock
from core.errors import ShoritsuError, Verbatim
from core.games.model import Game
from core.importers.files import Found
from core.importers.questions import NONE, Answers
from core.importers.reading import Format, Reading, Remark
from core.models import Tally
from core.store.games.imports import Plan

_LATEST_SHOWN = 10
_SPELLINGS_SHOWN = 3
_LONGEST_ANSWERS = 150


def preview_reply(
    ctx: Context, found: Found, plan: Plan, clock: Clock, answers: Answers, *, is_new: bool
) -> Reply:
    _ = ctx.language
    reading, new, whole = found.reading, plan.added.tally, found.contents.history.tally
    league = found.players is not None
    days = [clock.day_of(played) for played in found.contents.span]

    lines = _found(_, found, whole, days, clock)
    lines += remark_notes(_, reading.remarks)
    notes = [_("This starts a new record.")] if is_new else []
    lines += _against_the_record(ctx, plan, whole)
    if plan.settings:
        lines.append(Fact(_("Settings to restore"), _settings_text(_, plan.settings)))
    elif plan.keeps_its_settings:
        notes.append(
            _(
                "The record has games, so it keeps its own settings. The file's are {settings}.",
                settings=_settings_text(_, reading.settings),
            )
        )
    if whole.games > new.games:
        notes.append(
            _(
                "If those are other games that only look the same, use {keep_repeats}.",
                keep_repeats=ctx.syntax.option("keep_repeats"),
            )
        )
    if days and days[-1] > clock.today() + timedelta(days=1):
        lines.append(_("{day} has not come yet. Check the file for a typo.", day=days[-1]))
    if found.contents.results and not days:
        notes.append(_("With no dates, the games keep the file's order, oldest first."))
    if answers.layout and (given := [one for one in answers[:2] if one not in ("", NONE)]):
        last_time = shortened(listed(_, map(str, given)), _LONGEST_ANSWERS)
        lines.append(Fact(_("Your answers from last time"), last_time))
    if reading.format is Format.TABLE and not ctx.has_menus:
        notes.append(
            _(
                "To correct a column, put something like result=Outcome in {columns}.",
                columns=ctx.syntax.option("columns"),
            )
        )

    sections = [
        Section(_("How it was read"), _how_read(ctx, reading)),
        Section(_("Skipped"), skip_facts(_, reading.skips, in_rows=reading.format is Format.TABLE)),
    ]
    return Reply(
        headline=_headline(_, plan, league=league),
        lines=lines,
        sections=[section for section in sections if section.lines],
        notes=notes,
        data={
            "format": reading.format,
            "player": reading.player,
            "league": league,
            "players": found.player_count if league else None,
            "found": {"games": whole.games, **vars(whole)},
            "new": new.games,
            "added": 0,
            "to_update": len(plan.updates),
            "updated": 0,
            "removed_earlier": plan.removed,
            "differing": plan.lookalikes + plan.revised,
            "settings": plan.settings,
            "dates": [day.isoformat() for day in days] or None,
            "columns": reading.roles,
            "kept_columns": reading.kept,
            "skipped": {reason: skipped.count for reason, skipped in reading.skips.items()},
        },
    )


def nothing_found(ctx: Context, reading: Reading) -> ShoritsuError:
    _ = ctx.language
    skips = skip_facts(_, reading.skips, in_rows=reading.format is Format.TABLE)
    return ShoritsuError(
        "I found no finished games in that file.",
        *(Verbatim(_("{term}: {detail}", **vars(fact))) for fact in skips),
        "Check that it is the right file, and that its games have results.",
    )


def _settings_text(_: Language, settings: dict[str, Any]) -> str:
    parts = [f"β = {plain(settings['beta'])}"] if "beta" in settings else []
    if rule := settings.get("draw_rule"):
        parts.append(_("draws: {rule}", rule=_(DRAW_RULES[rule])))
    return listed(_, parts)


def _headline(_: Language, plan: Plan, *, league: bool) -> str:
    new, updates = plan.added.tally, games_text(_, len(plan.updates))
    games = size_text(_, new, league=league)
    if new.games and plan.updates:
        return _("Import {games}, and update {updates}?", games=games, updates=updates)
    if new.games:
        return _("Import {games}?", games=games)
    if plan.updates:
        return _("Update {updates} that the record already has?", updates=updates)
    return _("Nothing new: the record already has these games")


def _against_the_record(ctx: Context, plan: Plan, whole: Tally) -> list[Line]:
    _ = ctx.language
    lines = list[Line]()
    if repeats := whole.games - plan.added.tally.games - plan.removed:
        lines.append(Fact(_("Already in the record"), games_text(_, repeats)))
    if plan.removed:
        lines.append(Fact(_("Removed earlier, and left out"), games_text(_, plan.removed)))
    if plan.updates:
        lines.append(Fact(_("Read differently now"), games_text(_, len(plan.updates))))
    if differing := plan.lookalikes + plan.revised:
        values = {"games": games_text(_, differing), "option": ctx.syntax.option("corrections")}
        fate = (
            _("{games}, counted as new. If you edited saved games, use {option}.", **values)
            if plan.lookalikes
            else _("{games}, left as saved. To take the file's version, use {option}.", **values)
        )
        lines.append(Fact(_("Like saved games, but with other details"), fate))
    if (among := plan.among_repeats - plan.lookalikes) > 0:
        lines.append(
            _.plural(
                "{count} new game lies among the old ones. "
                "If it is an old row that you edited, it would count twice.",
                "{count} new games lie among the old ones. "
                "If they are old rows that you edited, they would count twice.",
                among,
            )
        )
    if plan.same_name:
        lines.append(
            _("A file of this name was imported before. If these are its games, undo that first.")
        )
    return lines


def _found(_: Language, found: Found, whole: Tally, days: list[date], clock: Clock) -> list[Line]:
    lines: list[Line] = [Fact(_("Found"), size_text(_, whole, league=found.players is not None))]
    if found.players:
        names = listed(_, [*map(shortened, found.players), "…"][: found.player_count])
        lines.append(Fact(_.plural("{count} player", "{count} players", found.player_count), names))
    if player := found.reading.player:
        detected = Remark.PLAYER_DETECTED in found.reading.remarks
        name = shortened(player)
        lines.append(Fact(_("Player"), _("{name} (detected)", name=name) if detected else name))
    if days:
        first, last = days
        dates = str(first) if first == last else _("{low} to {high}", low=first, high=last)
        if undated := len(found.contents.results) - len(found.contents.dates):
            dates = _("{dates}; {count:,} with no date", dates=dates, count=undated)
        lines.append(Fact(_("Dates"), dates))
    if (
        last_game := found.contents.last
    ):  # shown whole, so that a wrong column or garbled text is plain to see
        if not found.players:
            lines.append(
                Fact(_("Ends with"), sequence_text(_, found.contents.results, _LATEST_SHOWN))
            )
        lines.append(Fact(_("Latest game"), game_text(_, _by_the_clock(last_game, clock))))
    return lines


def _by_the_clock(game: Game, clock: Clock) -> Game:
    if isinstance(game.played, datetime):
        return replace(game, played=clock.local(clock.instant(game.played)))
    return game


def _how_read(ctx: Context, reading: Reading) -> list[Line]:
    _ = ctx.language
    if reading.format is not Format.TABLE:
        return [Fact(_("Format"), reading.format.upper())]
    lines: list[Line] = [Fact(_("Sheet"), shortened(reading.sheet))] if reading.sheet else []
    if reading.roles.get("first") in reading.made_up:  # and so were the results' spellings
        return [*lines, Fact(_("Format"), _("a grid of who played whom"))]
    lines += role_facts(_, reading.roles_in_file)
    for result, word in result_words(_).items():
        spellings = [text for text, letter in reading.results_seen.items() if letter == result]
        if spellings:
            lines.append(
                Fact(_("Read as {result}", result=word), some_of(_, spellings, _SPELLINGS_SHOWN))
            )
    if kept := [field_word(_, name) for name in reading.kept]:
        lines.append(Fact(_("Kept for comparing"), some_of(_, kept)))
    return lines
