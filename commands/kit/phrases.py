"""Words for tallies, sequences and streaks."""

from collections.abc import Iterable
from dataclasses import asdict

from commands.kit.language import Language
from commands.kit.reply import Fact
from core.models import Result, Tally
from core.stats.streaks import Streak, Streaks

_LONGEST_QUOTE = 40


def tally_text(_: Language, tally: Tally) -> str:
    if tally.draws:
        return _("{wins:,}–{losses:,}–{draws:,}", **asdict(tally))
    return _("{wins:,}–{losses:,}", **asdict(tally))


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
    if streak.winning:
        return _.plural("{count} win", "{count} wins in a row", streak.length)
    return _.plural("{count} loss", "{count} losses in a row", streak.length)


def streak_facts(_: Language, streaks: Streaks) -> list[Fact]:
    return [
        Fact(_("Current streak"), streak_text(_, streaks.current)),
        Fact(_("Longest winning streak"), streak_text(_, streaks.longest_winning)),
        Fact(_("Longest losing streak"), streak_text(_, streaks.longest_losing)),
    ]


def quoted(_: Language, typed: str) -> str:
    """A user's text, short enough to repeat in a sentence."""
    return _(
        "“{text}”", text=typed if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "…"
    )


def listed(_: Language, items: Iterable[str]) -> str:
    return _(", ").join(items)
