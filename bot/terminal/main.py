"""Runs one command line."""

import asyncio
import io
import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.terminal.admin import ADMIN_COMMANDS
from bot.terminal.arguments import (
    SharedFlags,
    read_admin_arguments,
    read_command,
    read_shared_flags,
)
from bot.terminal.context import local_context, open_syncing
from bot.terminal.output import drawn, reply_text, save
from commands.kit import Context, language_for
from commands.registry import run_call
from commands.wording.problems import explain
from core.errors import ShoritsuError, too_much_memory
from core.models import Change

# For a problem that the user must fix. A crash exits with 1, so a supervisor can tell them apart.
EXIT_REFUSED = 2


def run_command_line(words: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # CP932, for one, has no en dash
    ctx, heard = local_context(language_for("en")), set[Change]()
    refusal, failed = None, False
    try:
        flags = read_shared_flags(words)
        ctx = local_context(flags.language, heard.update)
        if flags.rest and flags.rest[0] in ADMIN_COMMANDS:
            failed = _administer(flags)
        else:
            _answer(ctx, flags)
    except ShoritsuError as error:
        refusal = error
    except MemoryError:  # leaving this block frees what the job held
        refusal = too_much_memory()
    if refusal:
        problem = explain(ctx, refusal)
        print(problem.cause, *problem.advice, sep="\n", file=sys.stderr)
    _refresh(ctx, [change.id for change in heard if change.of == "stale"])
    return EXIT_REFUSED if refusal or failed else 0


def _refresh(ctx: Context, stale: Sequence[int]) -> None:
    """After the reply, which stands whatever becomes of this."""
    if stale and (syncing := open_syncing(ctx.language, ctx.backend)):
        sys.stdout.flush()
        with suppress(ShoritsuError):
            asyncio.run(syncing.refresh(stale))


def _administer(flags: SharedFlags) -> bool:
    """Returns whether its reply tells of a failure."""
    if reply := ADMIN_COMMANDS[flags.rest[0]].run(flags.language, *read_admin_arguments(flags)):
        print(json.dumps(reply.data) if flags.as_json else reply_text(flags.language, reply))
    return bool(reply and reply.data.get("failed"))


def _answer(ctx: Context, flags: SharedFlags) -> None:
    _ = ctx.language
    command, options = read_command(ctx, flags.rest)
    reply = asyncio.run(command.run(ctx, **options))
    texts = [reply_text(_, reply)]
    if confirming := next((button.call for button in reply.buttons if button.confirms), None):
        if flags.yes:
            done = asyncio.run(run_call(ctx, confirming))
            reply = replace(done, data={**reply.data, **done.data})
            texts.append(reply_text(_, reply))
        else:
            texts.append(_("Nothing has changed yet. To go ahead, run it again with --yes."))

    if reply.download:
        path = save(reply.download, flags.out, replace_existing=False)
        reply = replace(reply, data={**reply.data, "path": str(path)})
        texts.append(_("File: {path}", path=path))
    elif reply.picture and (flags.out or not flags.as_json):
        path = save(drawn(reply.picture, command.name), flags.out, replace_existing=True)
        texts.append(_("Picture: {path}", path=path))
    elif flags.out:
        print(_("This reply has no picture, so --out saved nothing."), file=sys.stderr)
    print(json.dumps(reply.data, allow_nan=False) if flags.as_json else "\n\n".join(texts))
