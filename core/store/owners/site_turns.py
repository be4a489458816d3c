"""Lets one process at a time ask a game site, and none while the site wants to be left alone.

Write as `NOBODY`, so that on PostgreSQL too these transactions follow one another.
"""

from core.accounts.model import Fault, GameSite, SiteError
from core.clock import unix_now
from core.store.queries import Queries
from core.store.schema import site_turns

HOLD_SECONDS = 20  # unless it is renewed, so that a killed process is not waited for
_CLAIM_SECONDS = 3


class SiteTurns(Queries):
    def take(self, site: GameSite, process: int) -> bool:
        """If it is taken, the process claims the next turn for as long as it keeps asking."""
        now, query = unix_now(), site_turns.select().filter_by(site=site)
        row = self._connection.execute(query).first()
        if row is None:
            self._connection.execute(site_turns.insert().values(site=site))
            row = self._connection.execute(query).one()
        if row.quiet_until > now:
            raise SiteError(Fault.TOLD_TO_WAIT, row.quiet_until - now)
        if row.claimant != process and row.claimed_until > now:
            return False
        free = bool(row.holder == process or row.held_until <= now)
        values = (
            {"holder": process, "held_until": now + HOLD_SECONDS, "claimed_until": 0}
            if free
            else {"claimant": process, "claimed_until": now + _CLAIM_SECONDS}
        )
        self._connection.execute(site_turns.update().filter_by(site=site).values(values))
        return free

    def renew(self, site: GameSite, process: int) -> None:
        held = site_turns.update().filter_by(site=site, holder=process)
        self._connection.execute(held.values(held_until=unix_now() + HOLD_SECONDS))

    def give_back(self, site: GameSite, process: int, quiet_for: int) -> None:
        turn = site_turns.update().filter_by(site=site)
        self._connection.execute(turn.filter_by(holder=process).values(holder=0, held_until=0))
        if quiet_for:  # and the rest of this second
            self._connection.execute(turn.values(quiet_until=unix_now() + quiet_for + 1))
