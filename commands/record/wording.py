"""Words for games and entries, shared by the /record commands."""

from commands.kit.language import N_, Language
from commands.kit.options.times import when_text
from commands.kit.wording.phrases import quoted, sequence_text, shortened, tally_text
from core.models import Details, Entry, Game, Result

WHICH_RECORD = {"record": N_("Which record (leave out for your default)")}
GAME_DETAILS = {
    "opponent": N_("Who you played"),
    "side": N_("Which side you played, such as first or white"),
    "tag": N_("Anything else worth noting, such as a deck or an opening"),
    "date": N_("When it was played: yesterday, 2025-03-04 or 2025-03-04 21:30"),
}

_GAMES_ECHOED = 15


def result_words(_: Language) -> dict[Result, str]:
    return {Result.WIN: _("win"), Result.LOSS: _("loss"), Result.DRAW: _("draw")}


def games_text(_: Language, count: int) -> str:
    return _.plural("{count} game", "{count} games", count)


def entry_text(_: Language, entry: Entry) -> str:
    sequence, tally = entry.results.sequence, tally_text(_, entry.results.tally)
    if entry.source is not None:
        games = games_text(_, entry.results.tally.games)
        return _(
            "{games} ({tally}) from {file}", games=games, tally=tally, file=quoted(_, entry.source)
        )
    if not sequence:
        what = _("{tally}, as totals carried over", tally=tally)
    elif len(sequence) == 1:
        what = result_words(_)[Result(sequence)]
    else:
        games = sequence_text(_, sequence, _GAMES_ECHOED)
        what = _(
            "{games} ({count:,} games, {tally})", games=games, count=len(sequence), tally=tally
        )
    return " · ".join([what, *_details(_, entry.details)])


def game_text(_: Language, game: Game) -> str:
    parts = [result_words(_)[game.result], when_text(game.played) if game.played else _("no date")]
    parts += _details(_, game)
    if game.season:
        parts.append(_("season {name}", name=shortened(game.season)))
    return " · ".join(parts)


def _details(_: Language, of: Details | Game) -> list[str]:
    parts = []
    if of.opponent:
        parts.append(_("against {opponent}", opponent=shortened(of.opponent)))
    if of.side:
        parts.append(_("side: {side}", side=shortened(of.side)))
    if of.tag:
        parts.append(_("tag: {tag}", tag=shortened(of.tag)))
    return parts
