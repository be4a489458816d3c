"""Who may read and change a record, a live card, a poll or a match. The store asks here first.

| record     | read                          | change                               |
|------------|-------------------------------|--------------------------------------|
| personal   | its owner, anywhere; anyone   | its owner, anywhere                  |
|            | in a server it is shared with |                                      |
| a server's | anyone, in that server        | its creator and the server's         |
|            |                               | managers, in that server             |

Anyone in a card's channel may watch it and guess. Its host, its co-hosts and the server's
managers run it. They change its saved record only if they may do so anyway, or were made
co-hosts by a host who may. A host's links act as the host, less any right to manage a server,
and never reach a private card. They show the tournament of the server in which the host last asked
for them, for `FOLLOW_DAYS`.

Anyone in a poll's channel may see it and answer. Whoever asked it, and the server's managers,
close and settle it. Anyone in a server may see its forecasters' standings.

Anyone in a server may report their own match to one of its leagues. A league's managers are
those who may change its record. `_MATCH_RULES` says who may take each later step. Only
Manage Server decides which league is the server's default. Anyone there may join a league's
tournament before it begins, and its managers do the rest.
"""

from dataclasses import replace
from enum import IntEnum, auto

from core.errors import NotYourRecordError, ShoritsuError, outside_server
from core.games.matches import Bulletin, Match, Report, Step
from core.live.cards import Card
from core.live.links import Overlay
from core.models import NOBODY, Caller, Owner, OwnerKind, Record
from core.parsing.names import MENTION, mention_of
from core.polls.model import Poll


def as_owner(caller: Caller) -> Owner:
    return Owner(OwnerKind.USER, caller.user_id)


def server_of(caller: Caller) -> Owner:
    if caller.server_id is None:
        raise outside_server()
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
    if may_write(caller, record):
        return
    if _is_this_servers(caller, record):
        raise ShoritsuError(
            "{name} is this server's, and only its creator or a server manager can do that.",
            "Ask one of them, or make a record of your own with {command[record create]}.",
            name=record.name,
        )
    raise ShoritsuError(
        "{name} is shared for viewing, and only its owner can do that.",
        "Start your own with {command[record add]}.",
        name=record.name,
    )


def require_own(caller: Caller, record: Record) -> None:
    """For what only a person can do with a record: share it, or make it their default."""
    require_write(caller, record)
    if not owns(caller, record):
        raise ShoritsuError(
            "{name} is this server's, so everyone here can already see it.",
            "Only your own records can be shared, or be your default.",
            name=record.name,
        )


def require_unshare(caller: Caller, record: Record) -> None:
    """A manager may also take a share off the server, say after its owner has left."""
    if not (caller.manages_server and _is_shared(caller, record)):
        require_own(caller, record)


class CardRole(IntEnum):
    VIEWER = auto()
    MANAGER = auto()
    COHOST = auto()
    TRUSTED_COHOST = auto()  # added by a host who could change the card's record
    HOST = auto()


def in_no_channel(host_id: int, likely_zone: str = "UTC") -> Caller:
    """A host on their panel. No channel has a user's id, so their own stands in for one."""
    return Caller(host_id, likely_zone=likely_zone, channel_id=host_id)


def may_watch(caller: Caller, card: Card) -> bool:
    if host_of(card) == in_no_channel(caller.user_id):
        return True
    here = (caller.server_id, caller.channel_id) == (card.server_id, card.channel_id)
    return here and (caller.user_id == card.host_id or not card.setup.hidden)


def card_role(caller: Caller, host_id: int, trusted: bool | None) -> CardRole:
    """`trusted` is None for anyone who is not a co-host."""
    if caller.user_id == host_id:
        return CardRole.HOST
    if trusted is not None:
        return CardRole.TRUSTED_COHOST if trusted else CardRole.COHOST
    return CardRole.MANAGER if caller.manages_server else CardRole.VIEWER


def require_scorer(role: CardRole) -> None:
    if role is CardRole.VIEWER:
        raise ShoritsuError(
            "Only the host, co-hosts and members with Manage Server can run this card.",
            "The host can add you with {command[live cohost]}. Anyone may guess.",
        )


def require_host(role: CardRole) -> None:
    if role is not CardRole.HOST:
        raise ShoritsuError(
            "Only the card's host can choose its co-hosts.", "Ask whoever started it."
        )


def host_of(card: Card) -> Caller:
    return Caller(card.host_id, server_id=card.server_id, channel_id=card.channel_id)


def where_asked(overlay: Overlay) -> Caller:
    return replace(in_no_channel(overlay.host_id), server_id=overlay.server_id)


def acting_for(owner: Owner) -> Caller:
    """In whose name a sync writes, whoever's use of the record set it off."""
    if owner.kind is OwnerKind.USER:
        return Caller(owner.id, channel_id=owner.id)
    return replace(NOBODY, server_id=owner.id, manages_server=True)


def writer_through_card(caller: Caller, role: CardRole, card: Card, record: Record) -> Caller:
    """In whose name a score goes into the card's record: its host's, whose sheet it takes."""
    if role is not CardRole.TRUSTED_COHOST and not may_write(caller, record):
        raise ShoritsuError(
            "This card saves to a record that you may not change, so nothing was counted.",
            "The host can add you with {command[live cohost]}. Anyone may guess.",
        )
    return replace(caller, user_id=card.host_id, manages_server=True)


def may_answer(caller: Caller, poll: Poll) -> bool:
    return (caller.server_id, caller.channel_id) == (poll.server_id, poll.channel_id)


def may_settle(caller: Caller, poll: Poll) -> bool:
    manages = caller.manages_server and poll.server_id is not None
    return may_answer(caller, poll) and (manages or caller.user_id == poll.asker_id)


def require_settler(caller: Caller, poll: Poll) -> None:
    if not may_settle(caller, poll):
        raise ShoritsuError(
            "Only whoever posted this, or a member with Manage Server, can do that.",
            "Ask one of them.",
        )


_MATCH_RULES = {
    Step.REMATCH: {"reporter"},
    Step.MERGE: {"reporter"},
    Step.WITHDRAW: {"reporter"},
    Step.CONFIRM: {"awaited", "manager"},
    Step.DISPUTE: {"other player", "manager"},
    Step.CONTEST: {"unheard"},
    Step.UPHOLD: {"manager"},
    Step.VOID: {"manager"},
    Step.CORRECT: {"manager"},
}


def is_ladder(caller: Caller, record: Record) -> bool:
    """Whether matches can be reported to it."""
    return record.league and _is_this_servers(caller, record)


def require_ladder(caller: Caller, record: Record) -> None:
    require_read(caller, record)
    if not is_ladder(caller, record):
        raise ShoritsuError(
            "{name} is not one of this server's leagues.",
            "Leave {option[record]} out, or make one with {command[record create]}, "
            "{option[server]} and {option[league]}.",
            name=record.name,
        )


def require_manager(caller: Caller, league: Record) -> None:
    require_ladder(caller, league)
    if not may_write(caller, league):
        raise ShoritsuError(
            "Only a manager can do that.",
            "Ask someone with Manage Server. You can report your own games with {command[match]}.",
        )


def require_pinner(caller: Caller, league: Record) -> None:
    """Making a league is not enough, since a pin also decides where its channel's matches go."""
    require_ladder(caller, league)
    if not caller.manages_server:
        raise ShoritsuError(
            "Only someone with Manage Server can pin a ladder.", "Leave {option[pin]} out."
        )


def require_ladder_chooser(caller: Caller, league: Record) -> None:
    require_ladder(caller, league)
    if not caller.manages_server:
        raise ShoritsuError(
            "Only someone with Manage Server can choose this server's default league.",
            "Name the league in {option[record]} when you report a match.",
        )


def require_organiser(caller: Caller, league: Record, host: str) -> None:
    if host != mention_of(caller.user_id) and not may_write(caller, league):
        raise ShoritsuError(
            "Only {host}, who opened this club night, or a manager can do that.",
            "Ask one of them.",
            host=host,
        )


def require_server_importer(caller: Caller) -> None:
    if not caller.manages_server:
        raise ShoritsuError(
            "Only someone with Manage Server can import a league as this server's.",
            "Ask one of them, or import it as your own.",
        )


def require_reporter(caller: Caller, league: Record, report: Report) -> None:
    is_their_own = report.team[0] == mention_of(caller.user_id)
    of_members = all(map(MENTION.fullmatch, report.players))
    (require_ladder if is_their_own and of_members else require_manager)(caller, league)


def may_take(caller: Caller, match: Match, step: Step) -> bool:
    roles = {
        "reporter": caller.user_id == match.reporter_id,
        "awaited": caller.user_id in match.awaited,
        "other player": mention_of(caller.user_id) in match.report.players[1:],
        "unheard": caller.user_id in match.unheard,
        "manager": may_write(caller, match.league),
    }
    return is_ladder(caller, match.league) and any(roles[role] for role in _MATCH_RULES[step])


def require_step(caller: Caller, match: Match, step: Step) -> None:
    if may_take(caller, match, step):
        return
    if step is Step.CONFIRM:
        raise ShoritsuError(
            "That match is not waiting for you.",
            "It needs a manager, or one of: {names}",
            "Whoever reported it can withdraw it.",
            names=[*map(mention_of, match.awaited)],
        )
    if step in (Step.DISPUTE, Step.CONTEST):
        raise _not_theirs_to_dispute()
    if "reporter" in _MATCH_RULES[step]:
        raise ShoritsuError(
            "Only whoever reported that match can do that.",
            "If it is wrong, the other side can dispute it, and a manager can void it.",
        )
    require_manager(caller, match.league)


def require_disputer(caller: Caller, bulletin: Bulletin) -> None:
    if caller.user_id not in bulletin.members or caller.user_id in bulletin.disputers:
        raise _not_theirs_to_dispute()


def _not_theirs_to_dispute() -> ShoritsuError:
    return ShoritsuError(
        "Only a player who has not yet had their say can dispute that.",
        "If it is wrong, tell a manager. Whoever reported a claim can withdraw it.",
    )


def writer_through_match(caller: Caller, match: Match) -> Caller:
    """In whose name a match's game is written, once a step has been allowed."""
    require_ladder(caller, match.league)
    return replace(caller, manages_server=True)


def eraser_in(caller: Caller, server_id: int) -> Caller:
    """Anyone may take their own name out of any server's leagues."""
    return replace(caller, server_id=server_id, manages_server=True)


def _is_this_servers(caller: Caller, record: Record) -> bool:
    return record.owner.kind is OwnerKind.SERVER and record.owner.id == caller.server_id


def _is_shared(caller: Caller, record: Record) -> bool:
    return record.share is not None and record.share.server_id == caller.server_id
