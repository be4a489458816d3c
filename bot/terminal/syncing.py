"""Syncs in the terminal, where nothing goes on once the command has ended."""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress

from bot.syncing.fetching import Fetcher
from bot.syncing.syncer import Syncer
from commands.kit import Backend, Language
from commands.record.link_status import progress_text
from core.accounts.model import Account, Fault, Want
from core.clock import unix_now

LONGEST_WAIT_SECONDS = 90  # that is sat out when a site asks for it
REFRESH_SECONDS = 15  # spent on a stale record, after the reply


class ForegroundSyncing:
    goes_on_alone = False

    def __init__(self, backend: Backend, fetcher: Fetcher, language: Language) -> None:
        self._syncer, self._language = Syncer(backend, fetcher), language
        self.look_up = self._syncer.look_up

    async def sync(self, account: Account) -> None:
        _ = self._language
        added = account.added
        while (latest := await self._syncer.step(account)) and latest.syncing:
            wait = latest.retry_at - unix_now()
            if latest.fault is Fault.TOLD_TO_WAIT and wait <= LONGEST_WAIT_SECONDS:
                site = latest.site.label
                _say(_("Waiting {seconds} s, as {site} asked.", seconds=wait, site=site))
                await asyncio.sleep(wait)
            elif latest.fault:
                break
            elif latest.added > added:
                added = latest.added
                _say(progress_text(_, latest))

    async def refresh(self, record_ids: Iterable[int]) -> None:
        """What there is no time for is left to the next command."""
        with suppress(TimeoutError):
            async with asyncio.timeout(REFRESH_SECONDS):
                for record_id in record_ids:
                    await self._refresh(record_id)

    async def _refresh(self, record_id: int) -> None:
        _ = self._language
        if account := await self._syncer.current(record_id):
            await self._syncer.refresh(account, Want.EVERYTHING)
        before = await self._syncer.current(record_id)
        account = await self._syncer.catch_up(before)
        if before and account and (added := account.added - before.added) > 0:
            _say(
                _.plural(
                    "{count} new game has since come from {site}.",
                    "{count} new games have since come from {site}.",
                    added,
                    site=account.site.label,
                )
            )


def _say(text: str) -> None:
    print(text, file=sys.stderr)
