"""What a record may be called."""

import re

from core.errors import ShoritsuError, UnreadableResultsError, UnusableNameError
from core.notation import parse_results
from core.text import tidy

DEFAULT_RECORD_NAME = "main"

_MENTION = re.compile(r"<@[!&]?\d+>")


def new_record_name(typed: str) -> str:
    """Tidy a name, and refuse one that the `record` option could not look up."""
    name = tidy(typed)
    if not name or _MENTION.match(name) or _reads_as_results(name):
        raise UnusableNameError(name)
    return name


def _reads_as_results(name: str) -> bool:
    try:
        parse_results(name)
    except UnreadableResultsError:
        return False
    except ShoritsuError:
        pass  # faulty results are still not a name
    return True
