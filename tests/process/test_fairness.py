"""Another user is served before a flood is. The load benchmark says how soon."""

import shutil

import pytest

from tests.support.samples import GAMES_CSV
from tests.support.stand_in import answer_to
from tests.support.worst_user import FLOODS, OTHER, fill

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    path = tmp_path_factory.mktemp("fairness") / "filled.db"
    fill(f"sqlite:///{path}")
    return path


@pytest.fixture(autouse=True)
def _with_records(filled, tmp_path):
    shutil.copy(filled, tmp_path / "test.db")


def is_finished(exchange):
    return exchange.answer.done() and "will follow" not in exchange.answer.result().text


@pytest.mark.parametrize("flood", ["120 animations", "12 exports", "10 uploads"])
async def test_another_user_rates_and_imports_meanwhile(discord, flood):
    async with discord.bot() as bot:
        theirs = await FLOODS[flood](discord)
        assert (await discord.slash(OTHER, "rate")).files
        assert not all(map(is_finished, theirs))
        assert "5 games" in (await discord.slash(OTHER, "record import", file=GAMES_CSV)).title
        assert "Traceback" not in bot.log


async def test_only_the_first_and_last_of_many_keystrokes_are_looked_up(discord):
    async with discord.bot():
        answers = [await answer_to(one) for one in await FLOODS["12 keystrokes"](discord)]
    assert sum(bool(answer.body["choices"]) for answer in answers) in (1, 2)


async def test_many_comparisons_get_nobody_elses_import_refused(discord):
    async with discord.bot():
        await FLOODS["21 comparisons"](discord)
        assert "5 games" in (await discord.slash(OTHER, "record import", file=GAMES_CSV)).title
