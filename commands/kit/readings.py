"""Words for how a file was read."""

from collections.abc import Iterable, Mapping

from commands.kit.context import Context
from commands.kit.language import N_, Language
from commands.kit.phrases import listed, quoted
from commands.kit.reply import Fact
from core.importers.reading import Remark, Skipped, SkipReason, Skips

SKIP_REASONS = {
    SkipReason.NO_RESULT: N_("No result"),
    SkipReason.UNREADABLE_RESULT: N_("Unreadable result"),
    SkipReason.NOT_A_GAME: N_("Not a game"),
    SkipReason.OTHER_PLAYERS: N_("Other players' games"),
    SkipReason.AGAINST_SELF: N_("Same name on both sides"),
    SkipReason.REPEATED: N_("In the file twice"),
}
REMARKS = {}
ROLES = {}


def skip_facts(_: Language, skips: Skips, *, in_rows: bool) -> list[Fact]:
    return [
        Fact(_(SKIP_REASONS[reason]), _where(_, skipped, in_rows=in_rows))
        for reason, skipped in skips.items()
    ]


def role_facts(_: Language, roles: Mapping[str, str]) -> list[Fact]:
    return [Fact(_(ROLES[role]), quoted(_, header)) for role, header in roles.items()]


def remark_notes(ctx: Context, remarks: Iterable[Remark]) -> list[str]:
    _, columns = ctx.language, ctx.syntax.option("columns")
    return [_(text, columns=columns) for remark, text in REMARKS.items() if remark in remarks]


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
