"""What a record may be called, and how the `record` option tells whose it is."""

import re
from dataclasses import dataclass

from core.errors import N_, ShoritsuError, UnreadableResultsError
from core.limits import MAX_NAME_LENGTH
from core.models import Caller, OwnerKind, Record
from core.parsing.names import MENTION, name_key
from core.parsing.notation import is_a_season, parse_results
from core.parsing.text import fold, tidy, visible
from core.records import access

DEFAULT_RECORD_NAME = N_("main")
DEFAULT_RECORD_NAMES = DEFAULT_RECORD_NAME, "メイン"  # in each language. `main` finds any of them

_WHOSE = re.compile(r"\((?:@(?P<username>[^()]+)|server|サーバー)\)$|^@(?P<alone>\S+)$")
_CUT = "…"


@dataclass(frozen=True)
class Reference:
    """`chess`, `chess (@alice)`, `fujii (server)`, or a mention with or without a name."""

    key: str  # the folded name; empty for any of that owner's
    user_id: int | None = None
    username: str | None = None
    of_server: bool = False

    @property
    def names_an_owner(self) -> bool:
        return self.user_id is not None or self.username is not None or self.of_server

    def fits(self, record: Record) -> bool:
        key, start = fold(record.name), self.key.removesuffix(fold(_CUT))
        shortened = self.names_an_owner and start != self.key and key.startswith(start)
        is_their_main = self.key == DEFAULT_RECORD_NAME and is_main(record)
        return (
            not self.key or name_key(self.key) == name_key(key) or shortened or is_their_main
        ) and self._fits_owner(record)

    def _fits_owner(self, record: Record) -> bool:
        if self.user_id is not None:
            return record.owner.kind is OwnerKind.USER and record.owner.id == self.user_id
        if self.username is not None:
            return record.share is not None and fold(record.share.username) == self.username
        return record.owner.kind is OwnerKind.SERVER or not self.of_server


def is_main(record: Record) -> bool:
    """Whether it has the name that a user's first record gets."""
    return record.owner.kind is OwnerKind.USER and fold(record.name) in DEFAULT_RECORD_NAMES


def parse_reference(typed: str) -> Reference:
    text = fold(typed)
    if mention := MENTION.search(text):
        return Reference(fold(text.replace(mention[0], " ")), user_id=int(mention["id"]))
    if whose := _WHOSE.search(text):
        username = whose["username"] or whose["alone"]
        return Reference(text[: whose.start()].strip(), username=username, of_server=not username)
    return Reference(text)


def full_name(caller: Caller, record: Record, server_word: str = "server") -> str:
    """A name that tells whose the record is, and that `parse_reference` reads back."""
    return record.name if access.owns(caller, record) else name_for_others(record, server_word)


def name_for_others(record: Record, server_word: str = "server") -> str:
    whose = f" (@{record.share.username})" if record.share else f" ({server_word})"
    room = MAX_NAME_LENGTH - len(whose)
    return (record.name if len(record.name) <= room else record.name[: room - 1] + _CUT) + whose


def new_record_name(typed: str) -> str:
    """Tidy a name, and refuse one that the `record` option could not look up."""
    name = visible_name(typed)
    if parse_reference(name).names_an_owner or _reads_as_results(name):
        raise ShoritsuError(
            "A record can't be called {name}, as that reads as a result or as someone's name.",
            "Choose a name with a word in it, such as “chess” or “season 2”.",
            name=name,
        )
    return name


def visible_name(typed: str) -> str:
    if not visible(typed):
        raise ShoritsuError(
            "That name has nothing in it that shows.", "Choose one with a letter or a digit in it."
        )
    return tidy(typed)


def _reads_as_results(name: str) -> bool:
    try:
        parse_results(name)
    except UnreadableResultsError:
        return False
    except ShoritsuError:
        pass  # faulty results are still not a name
    return not is_a_season(name)
