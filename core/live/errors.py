"""Why something cannot be done with a live card."""

from core.errors import ShoritsuError


class NoCardError(ShoritsuError):
    """No card is running in this channel."""


class CardRunningError(ShoritsuError):
    """The caller already hosts a card in this channel."""


class CardOverError(ShoritsuError):
    """The card has ended or been erased."""


class CardFullError(ShoritsuError):
    """One more game would pass `MAX_LIVE_GAMES`."""


class CardMovedOnError(ShoritsuError):
    """The state that the button was made for has already been scored or undone."""


class NothingScoredError(ShoritsuError):
    pass


class NotAScorerError(ShoritsuError):
    pass


class NotTheHostError(ShoritsuError):
    pass


class RecordNotTheirsError(ShoritsuError):
    """The caller may run the card, but may not change the record that it saves to."""


class GuessingLockedError(ShoritsuError):
    pass


class LateGuessError(ShoritsuError):
    """The game that the guess was about is no longer the next one."""
