"""What the panel says: the session, the season, the next game's chance and the goal."""

from dataclasses import replace

from commands.kit import N_, Context, Language
from commands.kit.reply import Fact, Line, Reply
from commands.loading.subjects import view_now
from commands.options.columns import field_word
from commands.options.filters import filter_text
from commands.options.goals import RATED_GAMES, climb_to, goal_text, height_text, outlook_text
from commands.options.sheets import side_word
from commands.wording.phrases import season_fact, sequence_text, shortened, streak_text, tally_text
from core.errors import ShoritsuError
from core.games.details import Details, Field
from core.games.roles import COINS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.selection import Selection
from core.games.sheet import KeptGoal, Sheet
from core.limits import MAX_RUN
from core.models import Record, Result, Tally
from core.parsing.periods import Season
from core.stats.goals import forecast_goal
from core.stats.streaks import find_streaks
from core.store.transaction import Store

_GAMES_SHOWN, _LONGEST_VALUE = 10, 24
_RESULTS = {Result.WIN: N_("win"), Result.LOSS: N_("loss"), Result.DRAW: N_("draw")}


def result_label(_: Language, side: str, result: Result) -> str:
    if not side:
        return _(_RESULTS[result])
    return _("{side} {result}", side=side_word(_, side), result=_(_RESULTS[result]))


def status(ctx: Context, store: Store, record: Record, sheet: Sheet) -> Reply:
    """Once play has begun it keeps its number of lines, so that the buttons stay where they are."""
    _ = ctx.language
    view, session = view_now(ctx, store, record), store.results.session(record)
    latest = store.results.latest(store.results.within(record), MAX_RUN)
    streak, tally = find_streaks(latest, record.draw_rule).current, Tally.of(session)
    lines: list[Line] = [view.headline, view.summary]
    data = view.data | {"season": None, "goal_chance": None}
    if season := store.seasons.current(record):
        so_far = store.results.tally(record, Selection(Season(season)))
        lines = [season_fact(_, season, so_far, record.draw_rule), view.headline_of_all_seasons]
        data["season"] = {"name": season, **vars(so_far)}
    if sheet.goal:
        outlook, data["goal_chance"] = _outlook(ctx, store, record, sheet.goal)
        lines.append(Fact(_("Goal"), outlook))
    if session:
        marks = sequence_text(_, session, _GAMES_SHOWN)
        lines.insert(0, f"{marks} · {streak_text(_, streak)}" if streak.length > 1 else marks)
        [game] = store.games.latest(record, 1, [*sheet.passing, Field.SIDE])
        side, result = game[Field.SIDE], Result(game.result or "")
        outcome = result_label(_, side, result)
        lines.append(
            Fact(_("Just logged"), " · ".join([outcome, *_values(_, sheet, game.details)]))
        )
    lines.append(Fact(_("Next game"), " · ".join(_values(_, sheet, sheet.values)) or "–"))
    return Reply(
        _("{term}: {detail}", term=_("This session"), detail=tally_text(_, tally)),
        lines,
        notes=_card_notes(_, store, record),
        label=view.label,
        private=True,
        data=data
        | {
            "record": record.name,
            "session": vars(tally),
            "current_streak": streak.signed_length,
            "standing": {name: sheet.values.get(name) for name in sheet.standing},
            "each_game": {name: sheet.values.get(name) for name in sheet.each_game},
            "sides": sheet.sides,
        },
    )


def _outlook(
    ctx: Context, store: Store, record: Record, kept: KeptGoal
) -> tuple[str, float | None]:
    """As /predict would give it, from where the games since it was set have led."""
    _ = ctx.language
    goal, rule = kept.goal, record.draw_rule.for_whole_games
    played = store.results.since(record, kept.since)
    latest = store.games.latest(record, RATED_GAMES, [Field.RATING])
    if played.games and any([*latest.column(Field.RATING)][-played.games :]):
        goal = replace(goal, start=None)  # a rating has been logged since
    try:
        climb = climb_to(goal, latest)
    except ShoritsuError:
        waiting = N_("{goal}. Its chance needs your rating after a win and after a loss.")
        return _(waiting, goal=goal_text(_, goal)), None
    wins, losses = played.counted(rule)
    if goal.is_gain or goal.start is not None:
        climb = replace(climb, start=climb.start + climb.points.after(wins, losses))
    if goal.games:
        climb = replace(climb, games=max(goal.games - int(wins + losses), 0))
    chance = forecast_goal(view_now(ctx, store, record, rule).estimate.next_game, climb).chance
    outlook = outlook_text(_, goal, climb, chance, certain=False)
    return _(
        "{outlook} (now {height})", outlook=outlook, height=height_text(goal, climb.start)
    ), chance


def _values(_: Language, sheet: Sheet, details: Details) -> list[str]:
    def text(name: str) -> str:
        value = shortened(details[name], _LONGEST_VALUE)
        if first_fitting([name], [*THEIR_PICKS, Field.OPPONENT]):
            return _("vs {name}", name=value)
        if first_fitting([name], OWN_PICKS):
            return _("playing {name}", name=value)
        if first_fitting([name], COINS):
            return value
        term = shortened(field_word(_, name), _LONGEST_VALUE)
        return _("{term}: {detail}", term=term, detail=value)

    return [text(name) for name in sheet.names if name in details]


def _card_notes(_: Language, store: Store, record: Record) -> list[str]:
    filters = [card.setup.selection.terms for card in store.cards.saving_to(record)]
    if not filters:
        return []
    if not all(filters):
        return [_("Each game also scores the live card.")]
    chosen = shortened(filter_text(_, filters[0]))
    return [_("Games with {chosen} also score the live card.", chosen=chosen)]
