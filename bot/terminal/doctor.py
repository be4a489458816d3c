"""`shoritsu doctor`: checks what the bot needs, and names each fault's fix. It changes nothing."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

import aiohttp
import discord
from aiohttp import web

from bot.chat.application import ENTRY_POINT, install_links, registered_commands
from bot.serve import reaching_discord, token_in
from bot.settings import Settings, load_settings, unknown_settings
from bot.web.server import cannot_listen
from commands.kit import N_, Context, Language
from commands.kit.reply import Reply, Section
from commands.registry import all_commands, menu_commands
from commands.wording.problems import explain
from core.errors import ShoritsuError, Verbatim
from core.store.database import stored_revision
from core.store.schema import REVISION

PATIENCE_SECONDS = 15  # for Discord, and for the web address

_CHECKS = {
    "settings": N_("Settings"),
    "token": N_("Token"),
    "commands": N_("Commands"),
    "install_links": N_("Install links"),
    "database": N_("Database"),
    "fonts": N_("Fonts"),
    "web_address": N_("Web address"),
}
_STATES = {"ok": N_("OK"), "failed": N_("FAILED"), "skipped": N_("not checked")}
_A_SCRIPT = "/static/view.js"  # which the web server gives to anyone
_LETTERS = "勝率β–"


@dataclass
class _Finding:
    state: str = "skipped"
    lines: list[str] = field(default_factory=list)


async def examine(ctx: Context) -> Reply:
    @contextmanager
    def checking(name: str) -> Iterator[list[str]]:
        finding = findings[name]
        try:
            yield finding.lines
            finding.state = "ok"
        except ShoritsuError as error:
            problem = explain(ctx, error)
            finding.state, finding.lines[:0] = "failed", [problem.cause, *problem.advice]

    _ = ctx.language
    findings, settings, account = {name: _Finding() for name in _CHECKS}, None, None
    with checking("fonts"):
        _check_fonts()
    with checking("settings") as lines:
        settings = load_settings()
        lines += _about_settings(_, settings)
    if settings:
        with checking("database") as lines:
            lines += _about_database(_, stored_revision(settings.database_url))
        with checking("web_address") as lines:
            lines.append(await _about_web_address(_, settings))
        with checking("token") as lines:
            account = await _log_in(token_in(settings))
            lines.append(_("It logs in as {name}.", name=account[0].name))
    if account:
        with checking("commands") as lines:
            lines += _about_commands(_, *account)
        with checking("install_links") as lines:
            lines += _about_installing(_, account[0])
    return _report(_, findings)


def _report(_: Language, findings: dict[str, _Finding]) -> Reply:
    failed = sum(finding.state == "failed" for finding in findings.values())
    headline = _.plural("{count} check failed", "{count} checks failed", failed)
    sections = [
        Section(
            _("{term}: {detail}", term=_(_CHECKS[name]), detail=_(_STATES[one.state])), one.lines
        )
        for name, one in findings.items()
    ]
    return Reply(
        headline if failed else _("Ready to run"),
        sections=sections,
        data={"failed": failed, "checks": {name: asdict(one) for name, one in findings.items()}},
    )


def _about_settings(_: Language, settings: Settings) -> Iterator[str]:
    for name in unknown_settings():
        yield _("{name} is ignored. Check its spelling against .env.example.", name=name)
    if settings.linking and not settings.contact:
        yield _("Set SHORITSU_CONTACT, or Chess.com and Lichess may refuse to link an account.")


def _about_database(_: Language, revision: str | None) -> Iterator[str]:
    if revision is None:
        yield _("It will be made at the first start.")
    elif revision != REVISION:
        yield _("It will be migrated at the next start, so first run shoritsu backup.")


def _check_fonts() -> None:
    try:
        from core.plots.lettering import drawable

        whole = drawable(_LETTERS) == _LETTERS
    except (ImportError, OSError, RuntimeError, ValueError):  # a package or a font is lost
        whole = False
    if not whole:
        raise ShoritsuError(
            "The pictures' fonts could not be loaded.",
            "Run: pip install --force-reinstall matplotlib matplotlib-fontja",
        )


async def _log_in(token: str) -> tuple[discord.AppInfo, list[dict[str, Any]]]:
    """It only reads, and opens no gateway connection."""
    client = discord.Client(intents=discord.Intents.none())
    with reaching_discord():
        async with client, asyncio.timeout(PATIENCE_SECONDS):
            await client.login(token)
            assert client.application
            return client.application, await registered_commands(client)


def _about_commands(
    _: Language, application: discord.AppInfo, registered: Sequence[dict[str, Any]]
) -> Iterator[str]:
    if application.interactions_endpoint_url:
        raise ShoritsuError(
            "Discord sends this application's commands to a web address, and not to the bot.",
            "Clear Interactions Endpoint URL on the developer portal's General Information page.",
        )
    theirs = set(_outline([one for one in registered if one["type"] != ENTRY_POINT]))
    ours = {(one.name, *sorted(option.name for option in one.options)) for one in all_commands()}
    ours |= {(one.title,) for one in menu_commands()}
    if not theirs:
        yield _("Discord has none yet. shoritsu run registers them as it starts.")
    elif differing := sorted({name for name, *_options in ours ^ theirs}):
        raise ShoritsuError(
            "Discord's commands differ from this release's: {names}",
            "Start or restart shoritsu run, which replaces them all. "
            "No other program may use this application.",
            names=differing,
        )


def _outline(commands: Sequence[dict[str, Any]], group: str = "") -> Iterator[tuple[str, ...]]:
    """Each command's whole name, and then its options' names."""
    for one in commands:
        options = one.get("options") or []
        if options and options[0]["type"] == discord.AppCommandOptionType.subcommand.value:
            yield from _outline(options, f"{one['name']} ")
        else:
            yield group + one["name"], *sorted(option["name"] for option in options)


def _about_installing(_: Language, application: discord.AppInfo) -> Iterator[str]:
    for_a_server, for_an_account = install_links(application.id)
    yield _("For a server: {link}", link=for_a_server)
    yield _("For your account: {link}", link=for_an_account)
    if not application.bot_public:
        yield _("Only you can add it to a server, unless you turn on Public Bot on the Bot page.")
    if not application.privacy_policy_url:
        yield _("Set a Privacy Policy URL in the developer portal, for /help to link to.")
    faults = []
    if None in (application.guild_integration_config, application.user_integration_config):
        faults.append(N_("Tick both User Install and Guild Install on its Installation page."))
    if application.bot_require_code_grant:
        faults.append(N_("Turn off Requires OAuth2 Code Grant on its Bot page."))
    if faults:
        raise ShoritsuError("A setting in the developer portal stops a link from working.", *faults)


async def _about_web_address(_: Language, settings: Settings) -> str:
    """If the port is free this answers on it for a moment, so a proxy in front is tried too."""
    host, port, address = settings.web_host, settings.web_port, settings.web_address
    if not (port or settings.web_url):
        return _("Overlays are off. SHORITSU_WEB_PORT turns them on.")
    problem = ShoritsuError(
        "{address} does not lead to the web server from this machine.",
        "Check SHORITSU_WEB_URL, SHORITSU_WEB_HOST, SHORITSU_WEB_PORT and any proxy.",
        address=Verbatim(address),
    )
    async with AsyncExitStack() as opened:
        if port:
            runner = web.ServerRunner(web.Server(_stand_for_the_server, access_log=None))
            await runner.setup()
            opened.push_async_callback(runner.cleanup)
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:  # which is no fault, if it is the bot that has it
                problem = cannot_listen(host, port, error)
        if not await _serves_our_script(address):
            raise problem
    return _("Links start with {address}", address=address)


async def _stand_for_the_server(request: web.BaseRequest) -> web.Response:
    if request.path == _A_SCRIPT:
        return web.Response(content_type="text/javascript")
    return web.Response(status=503)  # an open overlay then goes on trying


async def _serves_our_script(address: str) -> bool:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS)) as session,
            session.get(address + _A_SCRIPT, allow_redirects=False) as response,
        ):
            return response.ok and response.content_type == "text/javascript"
    except (aiohttp.ClientError, OSError):
        return False
