"""Words for a question about a file, and for each of its answers."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from commands.kit import N_, Context, Language
from commands.wording.phrases import listed, quoted, shortened
from commands.wording.problems import explain
from commands.wording.readings import PARTS
from core.errors import ShoritsuError, Verbatim
from core.importers.questions import AFRESH, ASK, NONE, Answers, Choice, Question, WhichColumn

_LONGEST_LABEL = 90
_SPELT_OUT = 12  # choices, where each takes a line

_BY_SETTING = {
    ("score", ASK): N_("Two columns of scores"),
    ("first_score", ASK): N_("Two columns of scores"),
    ("winner", ASK): N_("A column of winners, and one of losers"),
    ("first", ASK): N_("A column for each side, such as home and away"),
    ("player", ASK): N_("A column of players, and one of opponents"),
    ("name", ASK): N_("Standings: names, wins and losses"),
    ("side", ASK): N_("A column says which side was mine"),
    ("result", ASK): N_("The results are in another column"),
    ("date", ASK): N_("The dates are in another column"),
    ("date", NONE): N_("Do without dates"),
    ("player", NONE): N_("Every row is one player's"),
    ("dates", "dmy"): N_("Day first: 03/04 is 3 April"),
    ("dates", "mdy"): N_("Month first: 03/04 is March 4"),
    ("dates", "ymd"): N_("Year first: 24/03/04 is 4 March 2024"),
    ("order", "oldest"): N_("The oldest"),
    ("order", "newest"): N_("The newest"),
    ("view", "own"): N_("As they are written"),
    ("view", "opponent"): N_("Swap wins and losses"),
    ("season_starts", "1"): N_("January: a season is a calendar year"),
    ("season_starts", "4"): N_("April"),
    ("season_starts", "7"): N_("July or later"),
}
_BY_KEY = {
    "win": N_("{value} is a win"),
    "loss": N_("{value} is a loss"),
    "draw": N_("{value} is a draw"),
    "skip": N_("Leave out the rows with {value}"),
    "undated": N_("Keep those games, with no date"),
    "same": N_("{value} is {other}"),
    "different": N_("They are two people"),
    "sheet": N_("Sheet {value}"),
    AFRESH: N_("Forget my answers"),
}
_ENCODINGS = {"cp932": "Shift_JIS", "euc_jis_2004": "EUC-JP", "cp1252": "Windows-1252"}
_ENCODINGS |= {"gb18030": "GBK", "cp949": "EUC-KR", "cp950": "Big5", "cp1251": "Windows-1251"}


class Worded(NamedTuple):
    doubt: str | None
    asking: str
    labels: list[str]


def worded(ctx: Context, question: Question, *, private: bool) -> Worded:
    """A column's values help in choosing it, but a channel must not see those of just any."""
    _ = ctx.language
    facts = question.facts
    role = {"role": Verbatim(_(PARTS[str(facts["role"])]))} if "role" in facts else {}
    cause, advice = explain(ctx, ShoritsuError(*question.args, **facts | role))
    hides = isinstance(question, WhichColumn) and not private
    labels = [label(_, Choice(one.settings) if hides else one) for one in question.choices]
    return Worded(cause, advice[0], labels) if advice else Worded(None, cause, labels)


def label(_: Language, choice: Choice) -> str:
    (key, value), *others = choice.settings.items()
    if key in _BY_KEY:
        settings = [(key, value), *(one for one in others if one[0] != AFRESH)]
        text = listed(_, (_about_values(_, *one) for one in settings))
    elif (key, value) in _BY_SETTING:
        text = _(_BY_SETTING[key, str(value)])
    elif key == "encoding":
        text = _ENCODINGS[str(value)]
    elif value == NONE:
        text = _("No column")
    elif choice.sample:
        text = _("{text} ({aside})", text=shortened(str(value)), aside=shortened(choice.sample))
    else:
        text = str(value)
    return shortened(text, _LONGEST_LABEL)


def spelt_out(ctx: Context, answers: Answers, question: Question) -> list[str]:
    """Each choice as the options that make it, for where there are no menus."""
    _ = ctx.language
    labels = worded(ctx, question, private=True).labels
    lines = [
        f"{_options(ctx, answers.plus(choice.settings))}  # {text}"
        for choice, text in zip(question.choices, labels, strict=True)
    ]
    # The last few are the ways out, such as another sheet.
    return lines if len(lines) <= _SPELT_OUT else [*lines[: _SPELT_OUT - 4], "…", *lines[-3:]]


def _about_values(_: Language, key: str, values: str | Sequence[str]) -> str:
    value, *others = (quoted(_, one) for one in ([values] if isinstance(values, str) else values))
    return _(_BY_KEY[key], value=value, other="".join(others))


def _options(ctx: Context, answers: Answers) -> str:
    given = {"columns": answers.columns, "player": answers.player}
    return " ".join(
        f"{ctx.syntax.option(name)}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
        for name, value in given.items()
        if value
    )
