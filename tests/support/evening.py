"""Logs thirty games through /log as a player would, from an empty record, and counts the taps."""

from collections import Counter
from dataclasses import dataclass, field

from commands.kit import language_for
from tests.support.chat import buttons_of, menus_of
from tests.support.invented import ladder

# Opening a menu and picking. Opening the form, touching its field and submitting, but not typing.
TOUCHES = {"button": 1, "menu": 2, "form": 3}


@dataclass
class Evening:
    panel: object
    games: list = field(default_factory=list)
    routes: Counter = field(default_factory=Counter)  # by which each value was filled in

    @property
    def touches(self):
        return len(self.games) + sum(TOUCHES[route] * n for route, n in self.routes.items())


async def log_an_evening(chat, code, record):
    _ = language_for(code)
    evening = Evening(await chat.slash("log", record=record))
    rows = [line.split(",") for line in ladder(code, 30).decode().splitlines()[1:]]
    for number, (_deck, rival, result) in enumerate(rows):
        deck = rows[0][0] if number < 20 else rows[1][0] + " B"
        if number in (0, 20):
            await _fill_in(chat, evening, _, 0, deck)
        await _fill_in(chat, evening, _, 1, rival)
        side = number * number % 3
        label = _("{side} {result}", side=_(["1st", "2nd"][side]), result=_(result))
        await chat.press(evening.panel, label)
        evening.games.append((deck, rival, _(["first", "second"][side]), result))
    return evening


async def _fill_in(chat, evening, _, menu, value):
    panel = evening.panel
    select = menus_of(panel)[menu]
    if menu and value in [button["label"] for button in buttons_of(panel)]:
        route = "button"
        await chat.press(panel, value)
    elif value in [option["label"] for option in select["options"]]:
        route = "menu"
        await chat.pick(panel, value, menu)
    else:
        route = "form"
        opened = await chat.player.click(panel, label=_("New…"))
        await chat.submit(opened, {select["placeholder"]: value})
    evening.routes[route] += 1
