"""Words for what went wrong: the cause, then the fix."""

from commands.kit.context import Context
from commands.kit.phrases import listed, quoted
from core import errors
from core.limits import MAX_COUNT, MAX_GAMES_PER_RECORD, MAX_RECORDS_PER_OWNER

_NAMES_LISTED = 8


class UserError(errors.ShoritsuError):
    """A problem that is already in the user's language."""

    def __init__(self, cause: str, *advice: str) -> None:
        super().__init__(cause, *advice)
        self.cause = cause
        self.advice = advice


def explain(ctx: Context, error: errors.ShoritsuError) -> UserError:
    if isinstance(error, UserError):
        return error
    for wording in (_about_notation, _about_records, _about_the_database):
        if problem := wording(ctx, error):
            return problem
    raise NotImplementedError(f"no wording for {type(error).__name__}") from error


def saved_names(ctx: Context, names: list[str]) -> list[str]:
    """A line that lists the caller's records, if there are any."""
    _ = ctx.language
    shown = [quoted(_, name) for name in names[:_NAMES_LISTED]]
    if len(names) > _NAMES_LISTED:
        shown.append("…")
    return [_("Your saved records: {names}", names=listed(_, shown))] if names else []


def _about_notation(ctx: Context, error: errors.ShoritsuError) -> UserError | None:
    _ = ctx.language
    match error:
        case errors.UnreadableResultsError(fragment):
            return UserError(
                _("I can't read {text} as a result.", text=quoted(_, fragment)),
                _("Write win, loss or draw, a sequence such as WWLD, or totals such as 199-99."),
            )
        case errors.AmbiguousTallyError(first, second):
            return UserError(
                _(
                    "{first}/{second} could mean wins and losses, or wins out of all games.",
                    first=first,
                    second=second,
                ),
                _("Write wins, a hyphen, then losses, as in “28-2”."),
            )
        case errors.RepeatedCountError(fragment):
            return UserError(
                _("{text} counts the same result a second time.", text=quoted(_, fragment)),
                _("Give each total once, as in 28W 3L, or the games in order, as in WWLW."),
            )
        case errors.WrongTotalError(stated, counted):
            return UserError(
                _(
                    "The results add up to {counted:,}, but the total given is {stated:,}.",
                    counted=counted,
                    stated=stated,
                ),
                _("Check the numbers, or leave the total out."),
            )
        case errors.CountTooLargeError():
            return UserError(
                _("Wins, losses and draws can each go up to {limit:,}.", limit=MAX_COUNT),
                _("Check the numbers for an extra digit."),
            )
        case errors.NothingToAddError():
            return UserError(
                _("Those totals hold no games, so there is nothing to save."),
                _("Give at least one win, loss or draw."),
            )
    return None


def _about_records(ctx: Context, error: errors.ShoritsuError) -> UserError | None:
    _ = ctx.language
    start_your_own = ctx.syntax.example("record add", result=_("win"))
    match error:
        case errors.UnusableNameError(name):
            return UserError(
                _(
                    "A record can't be called {name}, as that reads as a result or a mention.",
                    name=quoted(_, name),
                ),
                _("Choose a name with a word in it, such as “chess” or “season 2”."),
            )
        case errors.NoSuchRecordError(name, existing):
            return UserError(
                _("You have no record called {name}.", name=quoted(_, name)),
                _("Check the spelling. A typed record looks like 28-0, 28W 3L or WWLW."),
                *saved_names(ctx, existing),
            )
        case errors.NotYourRecordError():
            return UserError(
                _("Only this record's owner can change it."),
                _("Start your own with {add}", add=start_your_own),
            )
        case errors.TooManyRecordsError():
            return UserError(
                _(
                    "You already have {limit} records, the most allowed.",
                    limit=MAX_RECORDS_PER_OWNER,
                ),
                _("Add these games to one of them, with a tag to tell them apart."),
            )
        case errors.RecordFullError(name):
            return UserError(
                _(
                    "That would take {name} past {limit:,} games, so nothing was saved.",
                    name=quoted(_, name),
                    limit=MAX_GAMES_PER_RECORD,
                ),
                _("Start a new record, and carry the totals over as a tally such as 199-99."),
            )
        case errors.NothingToUndoError(name):
            return UserError(
                _("There is nothing to undo in {name}.", name=quoted(_, name)),
                _("For another record, name it in {option}.", option=ctx.syntax.option("record")),
            )
        case errors.AlreadyUndoneError():
            return UserError(
                _("That has already been undone, so nothing changed."),
                _("To go further back, use {undo}", undo=ctx.syntax.example("record undo")),
            )
    return None


def _about_the_database(ctx: Context, error: errors.ShoritsuError) -> UserError | None:
    _ = ctx.language
    check_the_url = _("Set SHORITSU_DATABASE_URL to a writable file, as in sqlite:///shoritsu.db")
    match error:
        case errors.DatabaseOpenError(reason):
            cause = _("The database could not be opened: {reason}", reason=reason)
            return UserError(cause, check_the_url)
        case errors.DatabaseInMemoryError():
            cause = _("The database URL names no file, so saved games would be lost.")
            return UserError(cause, check_the_url)
        case errors.DatabaseTooNewError():
            return UserError(
                _("A newer release of Shoritsu wrote this database."),
                _("Upgrade Shoritsu. The database has not been changed."),
            )
    return None
