"""Words for tallies, sequences, streaks and names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from commands.kit import N_, Context, Language
from commands.kit.reply import Fact
from commands.wording.numbers import percent
from core.limits import MAX_NAME_LENGTH
from core.models import DrawRule, Record, Result, Tally
from core.parsing.names import MENTION, mention_of, pair_in
from core.records.references import full_name
from core.stats.streaks import Streak, Streaks

_LONGEST_QUOTE = 40
_MOST_LISTED = 8
_HOLDINGS = {
    "records": N_("Records"),
    "games": N_("Games"),
    "shares": N_("Shared records"),
    "cards": N_("Live cards"),
    "guesses": N_("Guesses made"),
}
_ROOM_FOR_A_TEAM = 30
_OUTCOMES = {
    Result.WIN: N_("{player} beat {opponent}"),
    Result.LOSS: N_("{player} lost to {opponent}"),
    Result.DRAW: N_("{player} drew with {opponent}"),
}


def tally_text(_: Language, tally: Tally) -> str:
    if tally.draws:
        return _("{wins:,}–{losses:,}–{draws:,}", **asdict(tally))
    return _("{wins:,}–{losses:,}", **asdict(tally))


def won_text(tally: Tally, rule: DrawRule) -> str:
    """The plain share of games won, which estimates nothing."""
    wins, losses = tally.counted(rule)
    return percent(wins / (wins + losses), exact=True) if wins + losses else "–"


def season_fact(_: Language, name: str, tally: Tally, rule: DrawRule) -> Fact:
    so_far = _("{chance} ({remark})", chance=tally_text(_, tally), remark=won_text(tally, rule))
    term = _("Season {name}", name=shortened(name))
    return Fact(term, so_far if tally.games else _("no games yet"))


def sequence_text(_: Language, sequence: str, most: int) -> str:
    """The latest games, oldest first, in groups of five."""
    # Japanese writes a loss as ×, since a dark theme paints ● white, the colour of a win.
    marks = dict(zip(Result, (_("W"), _("L"), _("D")), strict=True))
    shown = "".join(marks[Result(letter)] for letter in sequence[-most:])
    groups = " ".join(shown[start : start + 5] for start in range(0, len(shown), 5))
    return f"… {groups}" if len(sequence) > most else groups


def streak_text(_: Language, streak: Streak) -> str:
    if not streak.length:
        return _("none")
    if streak.length == 1:  # no plural form, since Japanese has none and yet never says 1連勝
        return _("1 win") if streak.winning else _("1 loss")
    if streak.winning:
        return _("{count:,} wins in a row", count=streak.length)
    return _("{count:,} losses in a row", count=streak.length)


def streak_facts(_: Language, streaks: Streaks) -> list[Fact]:
    return [
        Fact(_("Current streak"), streak_text(_, streaks.current)),
        Fact(_("Longest winning streak"), streak_text(_, streaks.longest_winning)),
        Fact(_("Longest losing streak"), streak_text(_, streaks.longest_losing)),
    ]


def quoted(_: Language, typed: str) -> str:
    """A user's text, short enough to repeat in a sentence. A member's @ sets them off already."""
    return typed if MENTION.fullmatch(typed) else _("“{text}”", text=shortened(typed))


def shortened(typed: str, most: int = _LONGEST_QUOTE) -> str:
    """A mention is never cut, so that it can be shown as a name. One at the start always stays."""
    for mention in MENTION.finditer(typed):
        if mention.start() < most < mention.end():
            most = mention.start() or mention.end()
    return typed if len(typed) <= most else typed[:most] + "…"


def some_of(_: Language, typed: Sequence[str], most: int = _MOST_LISTED) -> str:
    """The first few of some users' texts."""
    shown = [quoted(_, text) for text in typed[:most]]
    return listed(_, [*shown, "…"] if len(typed) > most else shown)


def who_text(_: Language, user_id: int | None) -> str:
    return _("a former member") if user_id is None else mention_of(user_id)


def record_label(ctx: Context, record: Record) -> str:
    _ = ctx.language
    return full_name(ctx.caller, record, server_word=_("server"))


def member_label(league: Record, member: str) -> str:
    """A player's games in a league. The `record` option reads a member's back."""
    whose = league.name if MENTION.fullmatch(member) else f"({league.name})"
    return shortened(f"{member} {whose}", MAX_NAME_LENGTH - 1)


def listed(_: Language, items: Iterable[str]) -> str:
    return _(", ").join(items)


def team_text(names: Sequence[str], room: int = _ROOM_FOR_A_TEAM) -> str:
    return "/".join(shortened(name, room // len(names)) for name in names)


def name_text(name: str, room: int) -> str:
    """Shortened so that both of a pair still show."""
    return name if len(name) <= room else team_text(pair_in(name) or [name], room)


def outcome_text(_: Language, result: Result, team: Sequence[str], others: Sequence[str]) -> str:
    return _(_OUTCOMES[result], player=team_text(team), opponent=team_text(others))


def holding_facts(_: Language, held: Mapping[str, int]) -> list[Fact]:
    return [Fact(_(_HOLDINGS[kind]), f"{count:,}") for kind, count in held.items()]


def undo_note(ctx: Context) -> str:
    _ = ctx.language
    return _("{undo} can take it back.", undo=ctx.syntax.command("record undo"))
