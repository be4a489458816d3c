"""Who may read and change a record. The store asks here before it does either.

| record     | read                          | change                               |
|------------|-------------------------------|--------------------------------------|
| personal   | its owner, anywhere; anyone   | its owner, anywhere                  |
|            | in a server it is shared with |                                      |
| a server's | anyone, in that server        | its creator and the server's         |
|            |                               | managers, in that server             |
"""

from core.errors import (
    NotAnEditorError,
    NotPersonalError,
    NotYourRecordError,
    OutsideServerError,
    ReadOnlyShareError,
)
from core.models import Caller, Owner, OwnerKind, Record


def as_owner(caller: Caller) -> Owner:
    return Owner(OwnerKind.USER, caller.user_id)


def server_of(caller: Caller) -> Owner:
    if caller.server_id is None:
        raise OutsideServerError
    return Owner(OwnerKind.SERVER, caller.server_id)


def owns(caller: Caller, record: Record) -> bool:
    return record.owner == as_owner(caller)


def may_read(caller: Caller, record: Record) -> bool:
    return owns(caller, record) or _is_this_servers(caller, record) or _is_shared(caller, record)


def may_write(caller: Caller, record: Record) -> bool:
    if _is_this_servers(caller, record):
        return caller.manages_server or caller.user_id == record.creator_id
    return owns(caller, record)


def require_read(caller: Caller, record: Record) -> None:
    if not may_read(caller, record):
        raise NotYourRecordError


def require_write(caller: Caller, record: Record) -> None:
    require_read(caller, record)
    if not may_write(caller, record):
        refusal = NotAnEditorError if _is_this_servers(caller, record) else ReadOnlyShareError
        raise refusal(record.name)


def require_own(caller: Caller, record: Record) -> None:
    """For what only a person can do with a record: share it, or make it their default."""
    require_write(caller, record)
    if not owns(caller, record):
        raise NotPersonalError(record.name)


def require_unshare(caller: Caller, record: Record) -> None:
    """A manager may also take a share off the server, say after its owner has left."""
    if not (caller.manages_server and _is_shared(caller, record)):
        require_own(caller, record)


def _is_this_servers(caller: Caller, record: Record) -> bool:
    return record.owner.kind is OwnerKind.SERVER and record.owner.id == caller.server_id


def _is_shared(caller: Caller, record: Record) -> bool:
    return record.share is not None and record.share.server_id == caller.server_id
