"""Words for how a file was read, and for each question about it and its answers."""

import shlex
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from commands.kit import N_, Context, Language
from commands.kit.reply import Fact
from commands.wording.phrases import listed, quoted, shortened
from commands.wording.problems import explain
from core.errors import ShoritsuError, Verbatim
from core.importers.questions import AFRESH, ASK, NONE, Answers, Offer, Question, WhichColumn
from core.importers.reading import Remark, Skipped, SkipReason, Skips

SKIP_REASONS = {
    SkipReason.NO_RESULT: N_("No result"),
    SkipReason.BYE: N_("Byes"),
    SkipReason.FORFEIT: N_("Forfeits and disqualifications"),
    SkipReason.UNREADABLE_RESULT: N_("Unreadable result"),
    SkipReason.NOT_A_GAME: N_("Not a game"),
    SkipReason.OTHER_PLAYERS: N_("Other players' games"),
    SkipReason.AGAINST_SELF: N_("Same name on both sides"),
    SkipReason.REPEATED: N_("In the file twice"),
}
REMARKS = {
    Remark.NEWEST_FIRST: N_("The file lists the newest game first, so I turned it round."),
    Remark.DATES_FILLED_DOWN: N_("A row with no date took the date above it."),
    Remark.DAY_FIRST: N_("Dates were read day first: 03/04 is 3 April."),
    Remark.MONTH_FIRST: N_("Dates were read month first: 03/04 is March 4."),
    Remark.YEAR_FIRST: N_("Dates were read year first: 24/03/04 is 4 March 2024."),
    Remark.PAST_MIDNIGHT: N_("Where one date's games run past midnight, I kept them in order."),
    Remark.FIRST_SIDE_ASSUMED: N_(
        "I took each result to be the first side's, so that 3-1 is their win. Check the tally."
    ),
    Remark.SEVERAL_IN_A_ROW: N_(
        "Each row holds several games. One that is shown for both its players counts once."
    ),
    Remark.WINNER_OUTSCORED: N_(
        "In some games the winner has the lower score. I went by the winner. Check the tally."
    ),
    Remark.ANOTHER_LOG: N_(
        "The sheet has a second table of games, which was not read. "
        "Save it as a file of its own to import it."
    ),
}
ROLES = {
    "result": N_("Result"),
    "wins": N_("Wins"),
    "losses": N_("Losses"),
    "draws": N_("Draws"),
    "score": N_("Score"),
    "opponent_score": N_("Opponent's score"),
    "date": N_("Date"),
    "time": N_("Time"),
    "year": N_("Year"),
    "month": N_("Month"),
    "day": N_("Day"),
    "player": N_("Player"),
    "opponent": N_("Opponent"),
    "side": N_("Side"),
    "tag": N_("Tag"),
    "season": N_("Season"),
    "rating": N_("Rating"),
    "opponent_rating": N_("Opponent's rating"),
    "winner": N_("Winner"),
    "loser": N_("Loser"),
    "first": N_("First side"),
    "second": N_("Second side"),
    "first_result": N_("First side's result"),
    "second_result": N_("Second side's result"),
    "first_score": N_("First side's score"),
    "second_score": N_("Second side's score"),
    "first_rating": N_("First side's rating"),
    "second_rating": N_("Second side's rating"),
    "partner": N_("Partner"),
    "opponent_partner": N_("Opponent's partner"),
}
PARTS = ROLES | {"name": N_("Player"), "games": N_("Games played"), "tally": N_("Tally")}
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


def skip_facts(_: Language, skips: Skips, *, in_rows: bool) -> list[Fact]:
    return [
        Fact(_(SKIP_REASONS[reason]), _where(_, skipped, in_rows=in_rows))
        for reason, skipped in skips.items()
    ]


def role_facts(_: Language, roles: Mapping[str, str]) -> list[Fact]:
    return [Fact(_(ROLES[role]), quoted(_, header)) for role, header in roles.items()]


def remark_notes(_: Language, remarks: Collection[Remark]) -> list[str]:
    return [_(text) for remark, text in REMARKS.items() if remark in remarks]


def _where(_: Language, skipped: Skipped, *, in_rows: bool) -> str:
    more = ["…"] if skipped.count > len(skipped.places) else []
    places = listed(_, [*map(str, skipped.places), *more])
    text = (
        _.plural("{count} (row {places})", "{count} (rows {places})", skipped.count, places=places)
        if in_rows
        else _.plural(
            "{count} (game {places})", "{count} (games {places})", skipped.count, places=places
        )
    )
    if skipped.example:
        return _("{skipped}, such as {example}", skipped=text, example=quoted(_, skipped.example))
    return text


class Worded(NamedTuple):
    doubt: str | None
    asking: str
    labels: list[str]


def worded(ctx: Context, question: Question, *, private: bool) -> Worded:
    """A question's text and labels. A channel is not shown the sample values of columns."""
    _ = ctx.language
    facts = question.facts
    role = {"role": Verbatim(_(PARTS[str(facts["role"])]))} if "role" in facts else {}
    cause, advice = explain(ctx, ShoritsuError(*question.args, **facts | role))
    hides = isinstance(question, WhichColumn) and not private
    labels = [label(_, Offer(one.settings) if hides else one) for one in question.choices]
    return Worded(cause, advice[0], labels) if advice else Worded(None, cause, labels)


def label(_: Language, choice: Offer) -> str:
    (key, value), *others = choice.settings.items()
    if key in _BY_KEY:
        settings = [(key, value), *(one for one in others if one[0] != AFRESH)]
        text = listed(_, (_about_values(_, *one) for one in settings))
    elif (key, value) in _BY_SETTING:
        text = _(_BY_SETTING[key, str(value)])
    elif key == "first_score" and "second_score" in choice.settings:
        text = listed(_, (str(one) for one in choice.settings.values()))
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
