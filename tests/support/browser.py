"""Drives the Chromium that is on the PATH, with no window."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_BROWSERS = "chromium", "chromium-browser", "google-chrome"
_OFFLINE = "--disable-background-networking", "--disable-component-update", "--disable-quic"


def browser_path():
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=browser_path(), args=_OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


async def opened(browser, url):
    page = await browser.new_page()
    await page.goto(url)
    return page
