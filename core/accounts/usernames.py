"""Reads a username as it is typed or pasted."""

import re
from unicodedata import normalize

from core.accounts.model import GameSite
from core.errors import ShoritsuError, Verbatim
from core.parsing.text import tidy

# It becomes part of an address, so it can hold nothing that means something there.
_USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,29}")
_PROFILE = re.compile(
    r"(?:https?://)?(?:www\.)?(?:(lichess|lishogi)\.org/@|(chess\.com)/(?:[a-z-]{2,5}/)?member)"
    r"/([^/?#]+).*",
    re.IGNORECASE | re.ASCII,
)


def read_account(site: GameSite | None, typed: str) -> tuple[GameSite, str]:
    """The address of a profile tells the site too. It is read, and never requested."""
    username = normalize("NFKC", tidy(typed)).removeprefix("@")
    if profile := _PROFILE.fullmatch(username):
        its_site, username = GameSite((profile[1] or profile[2]).lower()), profile[3]
        if site not in (None, its_site):
            raise ShoritsuError(
                "That profile is on {site}, which is not the site that you chose.",
                "Change {option[site]}, or give the username alone.",
                site=Verbatim(its_site.label),
            )
        site = its_site
    if not _USERNAME.fullmatch(username):
        raise ShoritsuError(
            "{name} can't be a username.",
            "Give it as your profile shows it: 2 to 30 letters, digits, hyphens or underscores.",
            name=tidy(typed),
        )
    if site is None:
        raise ShoritsuError(
            "I can't tell which site {name} plays on.",
            "Choose lichess, lishogi or chess.com in {option[site]}.",
            name=username,
        )
    return site, username
