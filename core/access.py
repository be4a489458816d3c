"""Who may read and change a record. The store asks here before it does either."""

from core.errors import NotYourRecordError
from core.models import Caller, Owner, OwnerKind, Record


def as_owner(caller: Caller) -> Owner:
    """Whose records the caller's names refer to, in any server or DM."""
    return Owner(OwnerKind.USER, caller.user_id)


def require_access(caller: Caller, record: Record) -> None:
    if record.owner != as_owner(caller):
        raise NotYourRecordError
