"""Problems with typed results."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import errors
from core.limits import MAX_COUNT

WORDINGS: Wordings = {
    errors.UnreadableResultsError: Wording(
        N_("I can't read {fragment} as a result."),
        N_("Write win, loss or draw, a sequence such as WWLD, or totals such as 199-99."),
    ),
    errors.AmbiguousTallyError: Wording(
        N_("{first}/{second} could mean wins and losses, or wins out of all games."),
        N_("Write wins, a hyphen, then losses, as in “28-2”."),
    ),
    errors.RepeatedCountError: Wording(
        N_("{fragment} counts the same result a second time."),
        N_("Give each total once, as in 28W 3L, or the games in order, as in WWLW."),
    ),
    errors.WrongTotalError: Wording(
        N_("The results add up to {counted:,}, but the total given is {stated:,}."),
        N_("Check the numbers, or leave the total out."),
    ),
    errors.CountTooLargeError: Wording(
        N_("Wins, losses and draws can each go up to {limit:,}."),
        N_("Check the numbers for an extra digit."),
        limit=MAX_COUNT,
    ),
    errors.NothingToAddError: Wording(
        N_("Those totals hold no games, so there is nothing to save."),
        N_("Give at least one win, loss or draw."),
    ),
}
