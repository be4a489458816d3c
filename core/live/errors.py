"""Why something cannot be done with a live card."""

from core.errors import N_, ShoritsuError


def card_over() -> ShoritsuError:
    return ShoritsuError("That live card has ended.", "Start one with {command[live start]}.")


def card_stuck() -> ShoritsuError:
    return ShoritsuError(
        "I could not update your live card's message. The scores themselves are saved.",
        "In its channel, post it again with {command[live show]}, "
        "or close it with {command[live end]}.",
        "After 15 minutes with no press, I can edit only a public card, "
        "in a server where I have View Channel, Embed Links and Attach Files.",
    )


def card_moved_on() -> ShoritsuError:
    return ShoritsuError(
        "The card changed just before your press, so yours was not counted.",
        "It may have been a double tap, or another host. Check the card before pressing again.",
    )


class UnknownLinkError(ShoritsuError):
    wording = (
        N_("That link has been replaced or erased, or was not copied whole."),
        N_("Get your links with {command[live overlay]}."),
    )
