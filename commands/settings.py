"""/settings: the user's time zone, and the hour at which their day turns."""

import asyncio
from dataclasses import replace

from discord.app_commands import Range

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Fact, Reply
from commands.options import Name
from commands.options.selecting import when_text
from core.clock import Clock, parse_zone, zones_like
from core.store.transaction import Store


async def _suggest_zones(_ctx: Context, typed: str) -> list[str]:
    return await asyncio.to_thread(zones_like, typed)


@command(
    "settings",
    N_("Set your time zone, and the hour at which your day turns"),
    topic=Topic.ORGANISING,
    describe={
        "timezone": N_("A city or an offset, such as Tokyo, Europe/London or UTC+9"),
        "day_starts": N_("The hour at which a new day begins. At 5, a 2 am game is last night's"),
    },
    suggest={"timezone": _suggest_zones},
    examples=[{"timezone": N_("Tokyo"), "day_starts": 5}],
    private_by_default=True,
)
async def settings(
    ctx: Context, timezone: Name | None = None, day_starts: Range[int, 0, 23] | None = None
) -> Reply:
    _ = ctx.language
    changing = timezone is not None or day_starts is not None
    zone = await asyncio.to_thread(parse_zone, timezone) if timezone else None

    def change(store: Store) -> Clock:
        clock = store.users.clock()
        if changing:
            clock = replace(clock, zone=zone or clock.zone)
            clock = clock if day_starts is None else replace(clock, day_starts=day_starts)
            store.users.set_clock(clock)
        return clock

    clock = await (ctx.write if changing else ctx.read)(change)
    now = when_text(clock.now())
    return Reply(
        headline=_("Saved. Your clock now reads {now}", now=now)
        if changing
        else _("Your clock reads {now}", now=now),
        lines=[
            Fact(_("Time zone"), clock.zone),
            Fact(_("The day turns at"), f"{clock.day_starts}:00"),
            Fact(_("“Today” means"), clock.today().isoformat()),
        ],
        data={"timezone": clock.zone, "day_starts": clock.day_starts, "today": str(clock.today())},
    )
