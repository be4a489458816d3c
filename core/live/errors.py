"""Why something cannot be done with a live card."""

from core.errors import ShoritsuError


def card_over() -> ShoritsuError:
    return ShoritsuError("That live card has ended.", "Start one with {command[live start]}.")


def card_moved_on() -> ShoritsuError:
    return ShoritsuError(
        "The card changed just before your press, so yours was not counted.",
        "It may have been a double tap, or another host. Check the card before pressing again.",
    )
