"""What each fault means to whoever linked the account."""

from core.accounts.model import Fault, GameSite
from core.errors import N_, ShoritsuError, Verbatim

_TRY_LATER = N_("Nothing is lost. Try {command[record link]} again later.")
_WORDING = {
    Fault.UNKNOWN_USER: (
        N_("{site} has no open account called {name}."),
        N_("Check the spelling and the site. It may have been closed or renamed."),
    ),
    Fault.REFUSED: (
        N_("{site} turned my request away."),
        N_("Nothing is lost. Ask whoever runs me to check SHORITSU_CONTACT."),
    ),
    Fault.TOLD_TO_WAIT: (
        N_("{site} has asked me to slow down."),
        N_("Nothing is lost. Try {command[record link]} again in {seconds:,} s."),
    ),
    Fault.OUTAGE: (N_("{site} is not answering."), _TRY_LATER),
    Fault.CUT_SHORT: (N_("The answer from {site} broke off partway."), _TRY_LATER),
    Fault.CHANGED_FORMAT: (
        N_("{site} answered in a form that I can't read, so it may have changed."),
        N_(
            "Nothing is lost. Ask whoever runs me to upgrade Shoritsu. "
            "Meanwhile, {command[record import]} takes the site's files."
        ),
    ),
    Fault.NO_ROOM: (
        N_("There is no room for more games from {site}."),
        N_(
            "Make room with {command[record export]} and {command[record delete]}, or link a new "
            "record. {command[record link]} then goes on from here."
        ),
    ),
    Fault.NOT_SAVED: (N_("I could not save the games from {site}."), _TRY_LATER),
}


def site_problem(fault: Fault, site: GameSite, username: str, seconds: int) -> ShoritsuError:
    facts = {"site": Verbatim(site.label), "name": username, "seconds": max(seconds, 1)}
    return ShoritsuError(*_WORDING[fault], **facts)


def linking_is_off() -> ShoritsuError:
    return ShoritsuError(
        "Whoever runs me has turned off links to game sites.",
        "Download your games from the site, and use {command[record import]}.",
    )
