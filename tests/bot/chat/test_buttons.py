import pytest

from tests.support.chat import buttons_of, text_of


@pytest.mark.parametrize(
    ("label", "mean"), [("β = 1", "96.7%"), ("β = 2", "93.8%"), ("β = 10", "79.2%")]
)
async def test_beta_buttons_redraw_in_place(chat, label, mean):
    message = await chat.slash("rate", wins=28, beta=5, name="名" * 100)
    redrawn = await chat.press(message, label)
    assert redrawn.id == message.id
    assert (redrawn.embeds[0].author.name, redrawn.embeds[0].title[:5]) == ("名" * 100, mean)
    [picture] = redrawn.attachments
    assert mean in picture.description


async def test_a_redraw_keeps_the_other_options(chat):
    options = {"record": "18-27-2", "prior_mean": "26.5%", "level": 80, "interval": "hdi"}
    redrawn = await chat.press(await chat.slash("rate", **options), "β = 10")
    assert text_of(redrawn) == text_of(await chat.slash("rate", beta=10, **options))


async def test_working_is_shown_and_hidden(chat):
    message = await chat.slash("rate", wins=28)
    before = text_of(message)
    working = text_of(await chat.press(message, "Show working"))
    assert all(formula in working for formula in ["29/30", "P(D)", "930 θ²⁹(1−θ)"])
    assert "37/46" in text_of(await chat.press(message, "β = 10"))
    await chat.press(message, "β = 2")
    assert text_of(await chat.press(message, "Hide working")) == before


async def test_a_bystander_gets_a_private_copy_to_play_with(chat):
    message = await chat.slash("rate", wins=28)
    copy = await chat.press(message, "β = 10", by=chat.stranger)
    assert copy.ephemeral
    assert copy.embeds[0].title.startswith("79.2%")
    assert (await chat.press(copy, "β = 1", by=chat.stranger)).id == copy.id
    assert message.embeds[0].title.startswith("93.8%")


async def test_one_tap_logging(chat):
    card = await chat.slash("record add", result="WW", record="chess")
    for label, tally in [("Win", "3–0"), ("Loss", "3–1"), ("Undo", "3–0"), ("Undo", "2–0")]:
        assert f"At {tally}," in text_of(await chat.press(card, label))
    # The next undo would take both of the first games, which a stray press must not do.
    assert [button["label"] for button in buttons_of(card)] == ["Win", "Loss", "Redo"]
    assert len(chat.channel.history()) == 1


@pytest.mark.parametrize("label", ["Win", "Loss", "Undo"])
async def test_only_the_owner_can_log(chat, label):
    card = await chat.slash("record add", result="WW")
    refusal = await chat.press(card, label, by=chat.stranger)
    assert refusal.ephemeral
    assert "someone else's" in refusal.content
    assert "At 2–0," in text_of(await chat.slash("rate"))


async def test_an_old_undo_button_removes_only_what_its_message_names(chat):
    first = await chat.slash("record add", result="WW")
    second = await chat.slash("record add", result="LLL")
    third = await chat.slash("record add", result="D")
    assert "At 0–3–1," in text_of(await chat.press(first, "Undo"))
    await chat.slash("record undo")
    assert "already been undone" in (await chat.press(third, "Undo")).content
    assert "At 0–3," in text_of(await chat.slash("rate"))
    assert "Added" in text_of(second)


async def test_buttons_outlive_timeouts_and_restarts(chat):
    estimate = await chat.slash("rate", wins=28, name="藤井")
    card = await chat.slash("record add", result="W", private=True)
    await chat.env.advance_time(3600)
    assert "At 2–0," in text_of(await chat.press(card, "Win"))
    await chat.restart()
    assert "At 2–1," in text_of(await chat.press(card, "Loss"))
    assert text_of(await chat.press(estimate, "β = 10")).startswith("藤井\n79.2%")


async def test_released_custom_ids_keep_their_form(chat):
    """Old messages hold these strings. Add new forms if need be, but keep these working."""
    messages = [
        await chat.slash("rate", record="28-0-1"),
        await chat.slash("record add", result="W"),
    ]
    assert [button["custom_id"] for message in messages for button in buttons_of(message)] == [
        'rate:[28,0,1,1.0,0.5,0.95,"central",false,"ignore"]',
        'rate:[28,0,1,2.0,0.5,0.95,"central",false,"ignore"]',
        'rate:[28,0,1,10.0,0.5,0.95,"central",false,"ignore"]',
        'rate:[28,0,1,2.0,0.5,0.95,"central",true,"ignore"]',
        'details:["rate",28,0,1,2.0,0.5,0.95,"central",false,"ignore"]',
        'add:[1,"W"]',
        'add:[1,"L"]',
        "undo:[1,1]",
    ]
