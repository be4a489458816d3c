"""Photographs the real overlay in Chromium, over a made-up picture that stands in for a game.

`python -m tests.support.overlay_pictures` redraws the README's pictures. Given a folder, it also
puts sheets there of each layout at its extremes, over bright and dark, and of the panel.
"""

import asyncio
import io
import itertools
import random
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from core.limits import MAX_NAME_LENGTH
from core.live.links import Look
from core.logbook.saving import score_card
from core.models import Result
from core.store.database import Database
from tests.support.browser import chromium
from tests.support.web import HOST, hold_cup, served

SCREEN = {"width": 1280, "height": 720}
LAYOUTS = "bar", "versus", "card", "graph", "title"
README_IMAGES = Path(__file__).parents[2] / "docs" / "images"

_hosts = (replace(HOST, user_id=n, channel_id=n + 10**6) for n in itertools.count(1))


def cases(language):
    """The options for /live start, the session, and the audience's guesses."""
    name, rival, long = {
        "en": ("Mika", "Rook Knightley", "The Grand Order of Wednesday Night Ladder Grinders "),
        "ja": ("ミカ", "飛車角タロウ", "水曜深夜のランクマッチ耐久配信を愛する会の代表"),
    }[language]
    longest = (5 * long)[:MAX_NAME_LENGTH]
    many = "".join(random.Random(0).choices("WLD", [6, 4, 0.3], k=988)) + "W" * 12
    return {
        "usual": ({"name": name}, "WLWWLWWLWWWW", "W" * 31 + "L" * 12),
        "series": ({"name": name, "opponent": rival, "first_to": 4}, "WLW", "WWWLL"),
        "comeback": (
            {"name": f"{name} 1950", "opponent": f"{rival} 1990", "first_to": 4},
            "LLWLWW",
            "",
        ),
        "lost": ({"name": longest, "opponent": longest[::-1], "first_to": 2}, "WLDL", "WL"),
        "no basis": ({"name": longest, "opponent": "WD", "first_to": 3}, "", ""),
        "empty": ({}, "", ""),
        "extreme": ({"name": longest, "wins": 98_765, "losses": 43_210}, many, "WLL" * 40),
    }


async def broadcast(web, database, language, options, session, guesses):
    host = next(_hosts)
    await web.run("live start", by=host, language=language, **options)

    def play(store):
        card = store.cards.here()
        for letter in session:
            card = score_card(store, card, card.version, Result(letter))
        return card

    card = database.write(host, play)
    for number, pick in enumerate(guesses):
        database.write(
            replace(host, user_id=10**9 + number),
            lambda store, pick=pick: store.guesses.place(card, len(session) + 1, Result(pick)),
        )
    return await web.links(host)


async def with_a_cup(web, language, count):
    """A knockout in a server of its own. Of over four entrants, the names are long."""
    host = replace(host := next(_hosts), server_id=host.user_id + 10**7, manages_server=True)
    name = cases(language)["usual" if count <= 4 else "extreme"][0]["name"][:40]
    players = ", ".join(f"{name}#{n} {2000 - 300 * n // count}" for n in range(count))
    await hold_cup(web, host, players, language)
    return await web.links(host)


async def with_decks(web, language):
    run = partial(web.run, by=(host := next(_hosts)), language=language)
    deck, *theirs = {
        "en": ("deck=Ember", "Tide", "Gale Control", "Mono Stone Midrange", "Bloom"),
        "ja": ("デッキ=炎王", "ユベル", "スネークアイ", "ティアラメンツ", "天盃龍"),
    }[language]
    await run("live start", record="ladder")
    for one in theirs:
        await run("log", record="ladder", details=deck, result=f"W vs {one}")
    return await web.links(host)


async def photograph(web, page, links, **look):
    """The graphic alone, with its transparency."""
    await web.fetch(f"{links['panel']}/look", "POST", json=vars(Look(**look)))
    await page.goto(links["view"])
    await page.wait_for_selector(".on-air")
    png = await page.screenshot(omit_background=True, animations="disabled")
    picture = Image.open(io.BytesIO(png))
    return picture.crop(picture.getbbox())


def scenery(size, colours):
    pick, picture = random.Random(1), Image.new("RGB", size, colours[0])
    for _ in range(size[0] * size[1] // 9_000):
        x, y, reach = pick.randrange(size[0]), pick.randrange(size[1]), pick.randrange(30, 130)
        ImageDraw.Draw(picture).circle((x, y), reach, pick.choice(colours))
    return picture.filter(ImageFilter.GaussianBlur(28))


def bright_and_dark(size):
    bright = scenery(size, ["#ffffff", "#cfeaff", "#ffeeb8", "#bfe8b0"])
    dark = scenery(size, ["#05060a", "#1b2140", "#30183a", "#0d2b33"])
    fade = Image.linear_gradient("L").rotate(90).resize(size).point(lambda v: 8 * (v - 112))
    return Image.composite(dark, bright, fade)


def sheet(rows, width=SCREEN["width"]):
    picture, y = bright_and_dark((width, sum(max(p.height for p in row) for row in rows) + 16)), 8
    for row in rows:
        x = (width - sum(one.width for one in row)) // 2
        for one in row:
            picture.paste(one, (x, y), one)
            x += one.width
        y += max(one.height for one in row)
    return picture


async def draw(web, database, browser, language, folder):
    page, chosen = await browser.new_page(viewport=SCREEN), cases(language)
    links = {
        case: await broadcast(web, database, language, *chosen[case])
        for case in (chosen if folder else ["usual", "series", "comeback"])
    }
    card = await photograph(web, page, links["usual"])
    banner = await photograph(web, page, links["series"], layout="versus", accent="gold")
    bar = await photograph(web, page, links["usual"], layout="bar", theme="light", accent="rose")
    graph = await photograph(web, page, links["comeback"], layout="graph", accent="mint")
    picture = sheet([[banner], [card, graph], [bar]], width=1_040)
    picture.save(README_IMAGES / f"overlay-{language}.webp", quality=88)
    if folder is None:
        return
    cups = [await with_a_cup(web, language, count) for count in (4, 32)]
    for theme in ("dark", "light"):
        shots = {
            layout: [
                await photograph(web, page, one, layout=layout, theme=theme)
                for one in (cups if layout == "title" else links.values())
            ]
            for layout in LAYOUTS
        }
        rows = [[one] for one in shots["bar"] + shots["versus"]]
        sheet(rows).save(folder / f"rows-{language}-{theme}.png")
        pairs = map(list, zip(shots["card"], shots["graph"], strict=True))
        sheet([*pairs, shots["title"]], width=900).save(folder / f"cards-{language}-{theme}.png")
    phone = await browser.new_page(viewport={"width": 360, "height": 640}, locale=language)
    logging, idle = await with_decks(web, language), await web.links(next(_hosts))
    await web.fetch(f"{links['lost']['panel']}/look", "POST", json={"layout": "bar"})
    panels = {"logging": logging, "dock": links["comeback"], "over": links["lost"], "idle": idle}
    for state, shown in panels.items():
        await phone.set_viewport_size({"width": 260 if state == "dock" else 360, "height": 640})
        await phone.goto(shown["panel"])
        for summary in ("#look summary", "#links summary"):
            await phone.click(summary)
        await phone.evaluate("scrollTo(0, 0)")
        path = folder / f"panel-{language}-{state}.png"
        await phone.screenshot(path=path, full_page=True, animations="disabled")


async def main(folder=None, *languages):
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Database(f"sqlite:///{scratch}/overlay.db")) as database,
    ):
        async with served(database) as web, chromium() as browser:
            for language in languages or ("en", "ja"):
                await draw(web, database, browser, language, folder and Path(folder))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
