"""Words for a record's link to a game site."""

from commands.kit.language import Language
from commands.kit.wording.numbers import percent
from core.accounts.model import Account


def progress_text(_: Language, account: Account) -> str:
    so_far = _.plural("{count} game so far", "{count} games so far", account.added)
    if not account.progress:
        return so_far
    share = _("about {share} done", share=percent(min(max(account.progress, 0.01), 0.99), 0))
    return _("{chance} ({remark})", chance=so_far, remark=share)
