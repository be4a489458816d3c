"""Tournament files, as someone in Discord meets them."""

import pytest

from tests.support.chat import text_of

pytestmark = pytest.mark.slow


async def test_a_grid_is_previewed_in_japanese_with_its_forfeit(chat):
    chat.speak("ja")
    grid = ",青葉,若竹,紅葉,白樺\n青葉,＼,○,●,□\n若竹,●,＼,○,\n紅葉,○,●,＼,\n白樺,■,,,＼"
    preview = await chat.slash("record import", file=("星取表.csv", grid.encode()), player="青葉")
    assert "不戦勝・不戦敗・失格" in text_of(preview)
    assert "1勝1敗" in text_of(preview)


async def test_the_scores_can_be_believed_over_the_winner(chat):
    table = b"P1,P2,Score 1,Score 2,Winner\nAl,Bo,2,0,Bo\nAl,Cy,2,1,Cy\nBo,Al,2,0,Bo"
    asked = await chat.slash("record import", file=("cup.csv", table), player="Al")
    assert "Which should I believe?" in text_of(asked)
    await chat.pick(asked, "Score 1, Score 2")
    assert "Import 3 games (2–1)?" in text_of(asked)
