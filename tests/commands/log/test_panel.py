import pytest

from core.models import Caller
from tests.support.chat import buttons_of, menus_of, text_of
from tests.support.evening import log_an_evening

LONG = "*_" * 50


@pytest.fixture
def saved(chat, database):
    def read(store):
        return [(game.result, game.details) for game in store.games.load(store.records.default())]

    return lambda: database.read(Caller(chat.player.id), read)


def labels(panel):
    return [button["label"] for button in buttons_of(panel) if "label" in button]


async def set_up(chat, panel, standing, each, sides):
    opened = await chat.player.click(panel, label="Set up")
    options = opened.modal["components"][2]["component"]["options"]
    chosen = [option["value"] for option in options if option["label"] == sides]
    answers = {"Remember between games": standing, "Ask each game": each, "Sides": chosen}
    return await chat.submit(opened, answers)


@pytest.mark.slow
@pytest.mark.parametrize("code", ["en", "ja"])
async def test_an_evening(chat, saved, code):
    chat.speak(code.replace("en", "en-US"))
    evening = await log_an_evening(chat, code, "main")
    stored = [(*details.values(), result.name.lower()) for result, details in saved()]
    assert list(map(set, stored)) == list(map(set, evening.games))
    print(evening.routes, evening.touches)
    assert evening.touches <= 3.5 * 30


async def test_a_known_opponent_takes_two_taps_even_after_a_restart(chat, saved):
    await chat.slash("record add", result="L", side="後", details="使用デッキ=炎, 対面=ユベル")
    chat.speak("ja")
    panel = await chat.slash("log", private=False)
    assert panel.ephemeral
    results = ["先攻勝ち", "先攻負け", "引き分け", "後攻勝ち", "後攻負け"]
    assert labels(panel)[:7] == ["ユベル", "入力…", *results]
    await chat.press(panel, "ユベル")
    await chat.env.advance_time(3600)
    await chat.restart()
    await chat.press(panel, "先攻勝ち")
    await chat.press(panel, "後攻勝ち")  # the deck stays, and the opponent does not
    assert saved()[1:] == [
        ("W", {"使用デッキ": "炎", "対面": "ユベル", "side": "先"}),
        ("W", {"使用デッキ": "炎", "side": "後"}),
    ]
    assert all(part in text_of(panel) for part in ["今回：2勝1敗", "2連勝", "57.1%"])


async def test_a_new_value_is_typed_and_a_wrong_result_is_put_right(chat, saved):
    panel = await chat.slash("log")
    opened = await chat.pick(panel, "New…", menu=1)
    await chat.submit(opened, {"opponent deck": " Tide ", "deck": "Ember"})
    assert "**Next game**: playing Ember · vs Tide" in text_of(panel)
    for label in ["1st loss", "Undo", "1st win"]:
        await chat.press(panel, label)
    await chat.submit(await chat.player.click(panel, label="New…"), {"opponent deck": "ＴＩＤＥ"})
    await chat.pick(panel, "(blank)", menu=0)
    await chat.press(panel, "Draw")
    assert saved() == [
        ("W", {"deck": "Ember", "opponent deck": "Tide", "side": "first"}),
        ("D", {"opponent deck": "Tide"}),
    ]


async def test_undo_leaves_an_import_and_a_sequence_alone(chat):
    panel = await chat.slash("log")
    assert "nothing changed" in (await chat.press(panel, "Undo")).content
    await chat.slash("record add", result="WW")
    assert "nothing changed" in (await chat.press(panel, "Undo")).content
    assert "This session: 2–0" in text_of(panel)


async def test_the_player_chooses_what_is_asked(chat, saved):
    panel = await chat.slash("log", details="deck=Ember")
    await set_up(chat, panel, "Deck, rank", "map、coin, opponent", "White / Black")
    assert [menu["placeholder"] for menu in menus_of(panel)] == ["opponent", "map"]
    assert {"White win", "Black loss", "Black draw"} <= {*labels(panel)}
    assert "up to 5" in (await set_up(chat, panel, "a, b, c", "d, e, f", "none")).content
    assert "can't be called" in (await set_up(chat, panel, "date", "", "none")).content
    await chat.press(panel, "Black draw")
    await set_up(chat, panel, "", "", "none")
    assert labels(panel) == ["Win", "Loss", "Draw", "Undo", "Recap", "Set up"]
    await chat.press(panel, "Win")
    assert saved() == [("D", {"deck": "Ember", "side": "black"}), ("W", {})]


async def test_it_scores_the_records_live_card_from_another_channel(chat, saved):
    await chat.slash("record add", result="L", details="deck=Ember")
    card = await chat.slash("live start", record="main", where="Ember")
    await chat.press(card, "Guess win", by=chat.stranger)
    chat.channel = chat.guild.create_text_channel("other")
    panel = await chat.slash("log")
    assert "deck=Ember also score" in text_of(panel)
    for label in ["Win", "Loss", "Undo"]:
        await chat.press(panel, label)
    assert "1–0" in text_of(card)
    assert "stranger" in text_of(await chat.press(card, "Standings"))
    before = text_of(card)
    await chat.slash("log", details="deck=Tide", result="loss")
    assert text_of(card) == before
    await chat.press(card, "Undo")
    assert [result for result, _ in saved()] == ["L", "L"]


async def test_the_largest_panel_and_its_forms(chat):
    for number in range(26):
        details = f"deck={number}{LONG}, vs deck={number}{LONG}"
        await chat.slash("record add", result="W", details=details)
    panel = await chat.slash("log")
    assert [len(menu["options"]) for menu in menus_of(panel)] == [25, 25]
    assert [len(row["components"]) for row in panel.components] == [1, 1, 5, 3, 4]
    panel = await chat.slash("log", details=", ".join(f"{n}{LONG[:98]}" for n in range(3)))
    for label, count in [("New…", 5), ("Set up", 4)]:
        assert len((await chat.player.click(panel, label=label)).modal["components"]) == count


async def test_a_sheet_goes_with_its_record_or_its_user(chat):
    await chat.slash("record create", name="team", server=True)
    await chat.slash("log", record="team", details="deck=Ember", by=chat.manager)
    assert "Ember" not in text_of(await chat.slash("log", record="team"))
    panel = await chat.slash("log", details="deck=Tide")
    for member in (chat.player, chat.manager):
        await chat.press(await chat.slash("forget", by=member), "Erase everything", by=member)
    assert "deleted" in (await chat.press(panel, "1st win")).content
    assert (text_of(panel), labels(panel)) == ("This record has been deleted", [])
    assert "Ember" not in text_of(await chat.slash("log", record="team", by=chat.manager))


async def test_a_card_against_one_opponent_takes_no_game_against_another(chat):
    await chat.slash("record add", result="LL", opponent="Ann")
    card = await chat.slash("live start", record="main", opponent="Ann")
    for line in ["win vs ann", "loss vs Ben", "win"]:
        await chat.slash("log", result=line)
    assert "**This session**: 2–0" in text_of(card)
