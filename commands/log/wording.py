"""What the panel says: the session so far, the estimate, and the last and the next game."""

from commands.kit import N_, Context, Language
from commands.kit.reply import Fact, Line, Reply
from commands.loading.subjects import view_now
from commands.options.columns import field_word
from commands.options.filters import filter_text
from commands.options.sheets import side_word
from commands.wording.phrases import sequence_text, shortened, streak_text, tally_text
from core.games.details import Details, Field
from core.games.roles import OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.sheet import Sheet
from core.limits import MAX_RUN
from core.models import Record, Result, Tally
from core.stats.streaks import find_streaks
from core.store.transaction import Store

_GAMES_SHOWN, _LONGEST_VALUE = 10, 24
_RESULTS = {Result.WIN: N_("win"), Result.LOSS: N_("loss"), Result.DRAW: N_("draw")}


def result_label(_: Language, side: str, result: Result) -> str:
    return _("{side} {result}", side=side_word(_, side), result=_(_RESULTS[result]))


def status(ctx: Context, store: Store, record: Record, sheet: Sheet) -> Reply:
    """Once play has begun it keeps its number of lines, so that the buttons stay where they are."""
    _ = ctx.language
    view, session = view_now(ctx, store, record), store.results.session(record)
    latest = store.results.latest(store.results.within(record), MAX_RUN)
    streak, tally = find_streaks(latest, record.draw_rule).current, Tally.of(session)
    lines: list[Line] = [view.headline, view.summary]
    if session:
        marks = sequence_text(_, session, _GAMES_SHOWN)
        lines.insert(0, f"{marks} · {streak_text(_, streak)}" if streak.length > 1 else marks)
        [game] = store.games.latest(record, 1, [*sheet.each_game, Field.SIDE])
        side, result = game[Field.SIDE], Result(game.result or "")
        outcome = result_label(_, side, result) if side else _(_RESULTS[result])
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
        data=view.data
        | {
            "record": record.name,
            "session": vars(tally),
            "current_streak": streak.signed_length,
            "standing": {name: sheet.values.get(name) for name in sheet.standing},
            "each_game": {name: sheet.values.get(name) for name in sheet.each_game},
            "sides": sheet.sides,
        },
    )


def _values(_: Language, sheet: Sheet, details: Details) -> list[str]:
    def text(name: str) -> str:
        value = shortened(details[name], _LONGEST_VALUE)
        if first_fitting([name], [*THEIR_PICKS, Field.OPPONENT]):
            return _("vs {name}", name=value)
        if first_fitting([name], OWN_PICKS):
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
