"""Words for how a file was read."""

from collections.abc import Collection, Mapping

from commands.kit import N_, Language
from commands.kit.reply import Fact
from commands.wording.phrases import listed, quoted
from core.importers.reading import Remark, Skipped, SkipReason, Skips

SKIP_REASONS = {
    SkipReason.NO_RESULT: N_("No result"),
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
