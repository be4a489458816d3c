"""Problems with live cards."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core.limits import MAX_LIVE_GAMES
from core.live import errors

_START_ONE = N_("Start one with {command[live start]}.")
_ASK_THE_HOST = N_("The host can add you with {command[live cohost]}. Anyone may guess.")

WORDINGS: Wordings = {
    errors.NoCardError: Wording(N_("No live card is running in this channel."), _START_ONE),
    errors.CardRunningError: Wording(
        N_("You already have a live card running in this channel."),
        N_("Bring it back with {command[live show]}, or close it with {command[live end]}."),
    ),
    errors.CardOverError: Wording(N_("That live card has ended."), _START_ONE),
    errors.CardFullError: Wording(
        N_("A live card holds up to {limit:,} games, so that one was not counted."),
        N_("Close it with {command[live end]}, and start another."),
        limit=MAX_LIVE_GAMES,
    ),
    errors.CardMovedOnError: Wording(
        N_("The card changed just before your press, so yours was not counted."),
        N_("It may have been a double tap, or another host. Check the card before pressing again."),
    ),
    errors.NothingScoredError: Wording(
        N_("No game has been scored on this card."),
        N_("To correct a saved record's older games, use {command[record history]}."),
    ),
    errors.NotAScorerError: Wording(
        N_("Only the host, co-hosts and members with Manage Server can run this card."),
        _ASK_THE_HOST,
    ),
    errors.NotTheHostError: Wording(
        N_("Only the card's host can choose its co-hosts."), N_("Ask whoever started it.")
    ),
    errors.RecordNotTheirsError: Wording(
        N_("This card saves to a record that you may not change, so nothing was counted."),
        _ASK_THE_HOST,
    ),
    errors.GuessingLockedError: Wording(
        N_("Guessing on this game is locked."),
        N_("Any earlier guess of yours stands. It opens again once the game is scored."),
    ),
    errors.LateGuessError: Wording(
        N_("The card changed just before your guess, so it was not counted."),
        N_("Check which game is next, and guess again."),
    ),
}
