"""Words for games and entries, shared by the /record commands."""

from collections.abc import Collection
from datetime import date
from unicodedata import east_asian_width

from commands.kit import N_, Context, Language
from commands.options import suggestions
from commands.options.columns import field_word
from commands.options.filters import Lookup, given_twice
from commands.options.selecting import when_text
from commands.options.sheets import side_word
from commands.wording.phrases import outcome_text, quoted, sequence_text, shortened, tally_text
from core.clock import Clock
from core.errors import ShoritsuError
from core.games.details import (
    LABELS,
    PLAYERS,
    RATINGS,
    SCORES,
    SEATS,
    Details,
    Field,
    with_both_sides,
)
from core.games.model import Entry, Game, changed
from core.games.roles import OWN_PICKS, THEIR_PICKS, find_detail, first_fitting
from core.models import DrawRule, Record, Result, Tally
from core.parsing.names import MENTION
from core.store.games.loader import SavedGame
from core.store.transaction import Store

WHICH_RECORD = {"record": N_("Which record (leave out for your default)")}
WHICH_GAME = {"number": N_("The game's number in the history")}
DRAW_RULES = {
    DrawRule.IGNORE: N_("left out"),
    DrawRule.HALF: N_("half a win"),
    DrawRule.LOSS: N_("counted as losses"),
}
GAME_DETAILS = {
    "player": N_("In a league, whose result it is"),
    "opponent": N_("Who you played"),
    "side": N_("Which side you played, such as first or white"),
    "tag": N_("Anything else worth noting, such as a deck or an opening"),
    "details": N_("Any other details, by name: deck=Ember, coin=heads"),
    "date": N_("When it was played: yesterday, 2025-03-04 or 2025-03-04 21:30"),
}

SUGGESTED_DETAILS = {
    **{name.value: suggestions.values_of(name) for name in (*PLAYERS, Field.SIDE, Field.TAG)},
    "details": suggestions.details,
}

_GAMES_ECHOED = 15
_DAYS_WITHOUT_A_YEAR = 180
_ROOM_FOR_DETAILS = 140  # so that a page of games fits a message, even if all of it is escaped
_A_USUAL_NAME = "@member"  # about as wide as Discord shows a mention
_LONGEST_NAME, _LONGEST_VALUE = 16, 30


def result_words(_: Language) -> dict[Result, str]:
    return {Result.WIN: _("win"), Result.LOSS: _("loss"), Result.DRAW: _("draw")}


def games_text(_: Language, count: int) -> str:
    return _.plural("{count} game", "{count} games", count)


def entry_text(_: Language, entry: Entry, *, league: bool) -> str:
    sequence, tally = entry.results.sequence, tally_text(_, entry.results.tally)
    if entry.source is not None:
        games = size_text(_, entry.results.tally, league=league)
        return _("{games} from {file}", games=games, file=quoted(_, entry.source))
    if not sequence:
        what = _("{tally}, as totals carried over", tally=tally)
    elif len(sequence) == 1:
        what = result_words(_)[Result(sequence)]
    else:
        games = sequence_text(_, sequence, _GAMES_ECHOED)
        what = _(
            "{games} ({count:,} games, {tally})", games=games, count=len(sequence), tally=tally
        )
    what, details = _outcome(
        _, what, Result(sequence) if len(sequence) == 1 else None, entry.details
    )
    return " · ".join([what, *details_text(_, details)])


def game_text(_: Language, game: Game, first: Collection[str] = ()) -> str:
    result = Result(game.result or "")
    when = when_text(game.played) if game.played else _("no date")
    what, details = _outcome(_, result_words(_)[result], result, game.details)
    return " · ".join([what, when, *details_text(_, details, first, len(what))])


def brief_game_text(_: Language, game: Game, first: Collection[str], room: int) -> str:
    """What tells a game from its neighbours, in the `room` columns of one line."""
    result = Result(game.result or "")
    what, details = _outcome(_, sequence_text(_, result, 1), result, game.details)
    names, parts = list(details), [what]
    theirs, own = (
        first_fitting(names, [*THEIR_PICKS, Field.OPPONENT]),
        first_fitting(names, OWN_PICKS),
    )
    wanted = [*filter(None, (find_detail(name, names) for name in first)), theirs, Field.SIDE]
    for name in dict.fromkeys([*wanted, Field.DATE, own, *names]):
        text = details.get(name or "", "")
        text = shortened(text, _LONGEST_NAME if text.isascii() else _LONGEST_NAME // 2)
        if name == Field.DATE:
            text = _day_text(game.played) if game.played else ""
        elif name == theirs and text:
            text = _("vs {name}", name=text)
        elif name == Field.SIDE:
            text = side_word(_, text)
        if text and name != Field.SEASON:
            if _columns(" · ".join([*parts, text])) > room:
                break
            parts.append(text)
    return " · ".join(parts)


def _day_text(played: date) -> str:
    is_recent = Clock().today().toordinal() - played.toordinal() < _DAYS_WITHOUT_A_YEAR
    return f"{played:%m-%d}" if is_recent else f"{played:%Y-%m-%d}"


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(one) in "WF") for one in MENTION.sub(_A_USUAL_NAME, text))


def game_data(saved: SavedGame) -> dict[str, object]:
    game = saved.game
    return {
        "number": saved.number,
        "date": game.played.isoformat() if game.played else None,
        "result": game.result,
        **{name: game[name] or None for name in LABELS},
        **{name: float(game[name]) if game[name] else None for name in RATINGS},
        "columns": game.extras,
    }


def size_text(_: Language, tally: Tally, *, league: bool) -> str:
    """A league's wins and losses are only those of whoever is named first."""
    games = games_text(_, tally.games)
    return games if league else _("{games} ({tally})", games=games, tally=tally_text(_, tally))


def numbered_text(_: Language, saved: SavedGame, first: Collection[str] = ()) -> str:
    return f"#{saved.number} {game_text(_, saved.game, first)}"


def details_text(
    _: Language, details: Details, first: Collection[str] = (), taken: int = 0
) -> list[str]:
    """As many as there is room for, of which the `first` matter most."""
    parts, room = [], _ROOM_FOR_DETAILS - taken
    for name in dict.fromkeys(
        [*first, *LABELS, *(one for one in details if one not in RATINGS), *RATINGS]
    ):
        if name in details:
            parts.append(_detail_text(_, name, details[name]))
            if (room := room - len(parts[-1])) < 0:
                return [*parts[:-1], "…"]
    return parts


def read_details(
    ctx: Context, store: Store, record: Record, typed: str | None, options: Details
) -> Details:
    """The `details` option, with the details that have options of their own."""
    details = Lookup(ctx.language, [store.vocabulary(record)]).details(typed or "")
    for name in options.keys() & details.keys():
        raise given_twice(field_word(ctx.language, name))
    if record.league:
        return with_both_sides(options | details)
    if Field.PLAYER in options:
        raise ShoritsuError(
            "{option[player]} is for a league, and {name} is one player's record.",
            "Leave it out, or start a league with {command[record create]}.",
            name=record.name,
        )
    return options | details


def _outcome(
    _: Language, what: str, result: Result | None, details: Details
) -> tuple[str, Details]:
    """In a league, who won and by how much. Also returns the details that are left to tell."""
    if not (result and details.keys() >= {*PLAYERS}):
        return what, details
    what = outcome_text(_, result, *Game(result, None, details).teams)
    told = [*SEATS, Field.OPPONENT_SIDE]
    if details.keys() >= {*SCORES}:
        what += " " + "–".join(shortened(details[name], _LONGEST_NAME) for name in SCORES)
        told += SCORES
    return what, changed(details, dict.fromkeys(told, ""))


def _detail_text(_: Language, name: str, value: str) -> str:
    if name == Field.OPPONENT:
        return _("against {opponent}", opponent=shortened(value))
    if name == Field.SEASON:
        return _("season {name}", name=shortened(value, _LONGEST_VALUE))
    if name == Field.SIDE and _.code != "en":
        value = side_word(_, value)
    term = shortened(field_word(_, name), _LONGEST_NAME)
    return _("{term}: {detail}", term=term, detail=shortened(value, _LONGEST_VALUE))
