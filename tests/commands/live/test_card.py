"""A live card, as its host, its audience and strangers use it."""

import pytest
from discord import ButtonStyle

from tests.support.chat import buttons_of, text_of

pytestmark = pytest.mark.each_database


def says(message, *parts):
    text = text_of(message).replace("**", "")
    assert all(part in text for part in parts), text


async def tells(chat, card, *parts):
    """On its face, or behind its Details button."""
    text = (await chat.whole_text(card)).replace("**", "")
    assert all(part in text for part in parts), text


async def play(chat, card, results, by=None):
    for letter in results:
        label = {"W": "Win", "L": "Loss", "D": "Draw", "U": "Undo"}[letter]
        await (by or chat.player).click(card, label=label)


async def refusal(chat, card, label, by):
    before = text_of(card)
    answer = await chat.press(card, label, by=by)
    assert answer.ephemeral
    assert text_of(card) == before
    return text_of(answer)


async def test_one_message_carries_the_session(chat):
    card = await chat.slash("live start", name="Fujii", wins=28, first_to=4)
    says(card, "Fujii", "Next game: 93.8%")
    await tells(chat, card, "28 wins in a row")
    await play(chat, card, "WLDWU")
    # Beta(31, 3); the series needs three more wins before three more losses.
    series = 31 * 32 * 33 / (34 * 35 * 36) * (1 + 3 * 3 / 37 + 6 * 3 * 4 / (37 * 38))
    says(card, "91.2%", "Overall: 29–1–1", "This session: 1–1–1 · WLD")
    says(card, f"Fujii\n{series:.1%} to take the series\nFirst to 4: 1–1")
    await tells(chat, card, "Current streak: 1 loss")
    await play(chat, card, "W")
    await tells(chat, card, "91.2% ↗\ufe0e 91.4%")
    assert "91.4%" in card.attachments[0].description
    assert len(chat.channel.history()) == 1


async def test_the_viewers_buttons_come_first_and_alone_have_a_colour(chat):
    buttons = buttons_of(await chat.slash("live start"))
    coloured = [button["label"] for button in buttons if button["style"] != ButtonStyle.grey.value]
    assert coloured == [button["label"] for button in buttons[:2]] == ["Guess win", "Guess loss"]


async def test_a_decided_series_takes_only_an_undo(chat):
    card = await chat.slash("live start", first_to=2, score="1-1")
    await play(chat, card, "W")
    says(await chat.slash("live score", result="loss"), "The series is over")
    says(card, "Won the series", "First to 2: 2–1 · won", "This session: 1–0")
    assert [button["label"] for button in buttons_of(card)] == ["Undo", "Standings", "Details"]
    await play(chat, card, "UL")
    says(card, "Lost the series")


async def test_a_series_stays_decided_if_more_games_are_logged(chat):
    card = await chat.slash("live start", record="main", first_to=1)
    for result in ("win", "loss"):
        await chat.slash("record add", result=result)
    says(card, "First to 1: 1–0 · won", "Overall: 1–1")


async def test_the_summary_closes_the_card(chat):
    card = await chat.slash("live start", record="3-1")
    await play(chat, card, "WWL")
    summary = await chat.slash("live end")
    says(summary, "Ended at 2–1", "62.5% ↗\ufe0e 63.6%", "Overall: 5–2")
    assert "after each game" in summary.attachments[0].description
    assert (buttons_of(card), card.attachments) == ([], [])
    says(await chat.slash("live show"), "No live card")
    assert buttons_of(await chat.slash("live start"))


async def test_who_may_run_a_card(chat):
    card = await chat.slash("live start")
    for label in ["Win", "Loss", "Draw", "Undo", "Lock guesses"]:
        assert "Only the host" in await refusal(chat, card, label, chat.stranger)
    says(await chat.slash("live end", by=chat.stranger), "Only the host")
    says(await chat.slash("live score", by=chat.stranger, result="win"), "Only the host")
    says(await chat.slash("live cohost", by=chat.manager, member=chat.stranger), "Only the card's")

    await chat.slash("live cohost", member=chat.stranger)
    await play(chat, card, "W", by=chat.stranger)
    await play(chat, card, "L", by=chat.manager)
    await chat.slash("live score", by=chat.stranger, result="win")
    says(card, "This session: 2–1")
    await chat.slash("live cohost", member=chat.stranger, remove=True)
    assert "Only the host" in await refusal(chat, card, "Win", chat.stranger)


async def test_only_the_owner_and_their_cohosts_change_a_saved_record(chat):
    await chat.slash("record add", result="LWW", record="ladder")
    card = await chat.slash("live start", record="ladder")
    await chat.slash("live cohost", member=chat.stranger)
    await play(chat, card, "WL")
    await play(chat, card, "UW", by=chat.stranger)
    for label in ["Loss", "Undo"]:
        assert "may not change" in await refusal(chat, card, label, chat.manager)
    await tells(chat, card, "Overall: 4–1", "4 wins in a row", "saved to “ladder”")
    says(await chat.slash("record show", record="ladder"), "LWWWW")
    says(await chat.slash("record undo", by=chat.stranger, record="ladder"), "no record called")


async def test_running_cards_follow_their_record_and_ended_ones_do_not(chat):
    ended = await chat.slash("live start", record="ladder")
    await chat.slash("live end")
    cards = [await chat.slash("live start", record="ladder")]
    chat.channel = chat.guild.create_text_channel("stream")
    cards.append(await chat.slash("live start", record="ladder"))
    ids = [buttons_of(card) for card in cards]
    await chat.restart()

    await chat.slash("record add", result="WWL", record="ladder")
    for card in cards:
        says(card, "Overall: 2–1", "This session: 0–0")
        assert "after 2–1" in card.attachments[0].description
    assert [buttons_of(card) for card in cards] == ids
    assert not [one for one in chat.env.http_requests if one.path.endswith(str(ended.id))]


async def test_the_cards_undo_never_takes_a_game_from_elsewhere(chat):
    card = await chat.slash("live start", record="ladder")
    await play(chat, card, "WW")
    await chat.press(await chat.slash("record remove", number=2, record="ladder"), "Remove")
    await chat.slash("record add", result="L", record="ladder", date="yesterday")
    await play(chat, card, "U")
    says(card, "Overall: 1–1", "This session: 1–0")
    await play(chat, card, "U")
    assert "No game has been scored" in await refusal(chat, card, "Undo", chat.player)
    says(await chat.slash("rate", record="ladder"), "At 0–1,")


async def test_a_card_goes_on_after_its_record_is_deleted(chat):
    await chat.slash("record add", result="9-1", record="ladder")
    card = await chat.slash("live start", record="ladder")
    await play(chat, card, "W")
    await chat.press(await chat.slash("record delete", record="ladder"), "Delete")
    await play(chat, card, "LUW")
    says(card, "Overall: 2–0", "deleted or unshared")
    says(await chat.slash("record list"), "0 records")


async def test_a_shared_record_is_only_read_and_only_while_it_is_shared(chat):
    name = "main (@stranger)"
    await chat.slash("record add", by=chat.stranger, result="7-2")
    says(await chat.slash("live start", record=name), "not shared")
    await chat.slash("record share", by=chat.stranger)
    card = await chat.slash("live start", record=name)
    await chat.slash("live cohost", member=chat.manager)
    await chat.slash("record add", by=chat.stranger, result="W")
    await play(chat, card, "W", by=chat.manager)
    await tells(chat, card, "Overall: 8–2", "not saved")
    says(await chat.slash("rate", by=chat.stranger), "At 8–2,")
    await chat.slash("record unshare", by=chat.stranger)
    says(await chat.slash("live show"), "Overall: 1–0", "deleted or unshared")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reposted_card_retires_the_old_one(chat, restart):
    old = await chat.slash("live start")
    await play(chat, old, "W")
    if restart:
        await chat.restart()
    new = await chat.slash("live show")
    says(old, "has moved")
    assert buttons_of(old) == []
    await play(chat, new, "L")
    says(new, "This session: 1–1")


async def test_a_deleted_card_can_be_shown_again(chat, caplog):
    card = await chat.slash("live start")
    await play(chat, card, "W")
    await chat.env.bot.get_channel(chat.channel.id).get_partial_message(card.id).delete()
    scored = await chat.player.slash(chat.channel, "live score", result="win")
    says(scored.response, "This session: 2–0")
    says(*scored.followups, "could not update your live card")
    says(await chat.slash("live show"), "This session: 2–0")
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_a_viewers_copy_is_private_and_leaves_the_card_in_place(chat):
    card = await chat.slash("live start")
    copy = await chat.slash("live show", by=chat.stranger)
    assert copy.ephemeral
    await chat.press(copy, "Guess loss", by=chat.stranger)
    says(card, "Win 0 ▱▱▱▱▱▱▱▱▱▱ 1 Loss")
    await play(chat, card, "W")
    says(await chat.press(copy, "Guess win", by=chat.stranger), "not counted")
    says(copy, "This session: 1–0")


async def test_a_private_card_is_its_hosts_alone(chat):
    card = await chat.slash("live start", record="5-5", private=True)
    await play(chat, card, "W")
    says(card, "Overall: 6–5")
    says(await chat.slash("live show", by=chat.manager), "No live card")
    says(await chat.slash("live cohost", member=chat.stranger), "is private")
    again = await chat.slash("live show")
    await chat.slash("live score", result="win")
    assert again.ephemeral
    says(again, "Overall: 7–5")
    assert (await chat.slash("live end")).ephemeral


async def test_a_card_works_days_later_under_a_user_install_in_one_language(chat):
    chat.overrides |= {
        "guild_id": "42",
        "authorizing_integration_owners": {"1": str(chat.player.id)},
    }
    chat.speak("ja")
    card = await chat.slash("live start")
    await chat.press(card, "勝ちと予想", by=chat.stranger)
    await chat.env.advance_time(3 * 86_400)
    await chat.restart()
    chat.speak("en-US")
    await chat.player.click(card, label="勝ち")
    says(await chat.press(card, "負けと予想", by=chat.stranger), "You guessed a loss in game 2")
    await tells(chat, card, "今回：1勝0敗", "stranger：推定54.5%")
    assert not [entry for entry in chat.env.http_requests if entry.path.startswith("/channels")]


async def test_guesses_are_changed_locked_settled_voided_and_restored(chat):
    card = await chat.slash("live start", wins=7, losses=3)
    picture = card.attachments[0].id
    await chat.press(card, "Guess loss", by=chat.stranger)
    assert (await chat.press(card, "Guess win", by=chat.stranger)).ephemeral
    await chat.press(card, "Guess loss", by=chat.manager)
    await chat.press(card, "Lock guesses")
    assert "is locked" in await refusal(chat, card, "Guess win", chat.manager)
    says(card, "game 1 (locked)", "Win 1 ▰▰▰▰▰▱▱▱▱▱ 1 Loss")
    assert card.attachments[0].id == picture

    await play(chat, card, "D")
    says(card, "Guesses on game 2: None yet.")
    assert "Best guesser" not in text_of(card)
    await play(chat, card, "U")
    says(card, "game 1 (locked)", "Win 1 ▰▰▰▰▰▱▱▱▱▱ 1 Loss")
    await play(chat, card, "W")
    await tells(chat, card, "#1 stranger: est. 54.5% (1/1 right)")
    says(card, "Best guesser: stranger (1/1)")
    assert "manager" not in await chat.whole_text(card)
    await tells(
        chat, card, "The majority: 50% (0.5/1 right)", "Always the favourite: 100% (1/1 right)"
    )
    standings = await chat.press(card, "Standings", by=chat.manager)
    assert standings.ephemeral
    says(standings, "You are number 2 of 2")


async def test_the_favourite_uses_only_what_was_known_before_each_game(chat):
    card = await chat.slash("live start")
    await chat.press(card, "Guess win", by=chat.stranger)
    await play(chat, card, "LWWW")  # it backs neither, a loss, neither, then a win
    await tells(chat, card, "Always the favourite: 50% (2/4 right)")


async def test_forget_removes_a_viewers_guesses_and_a_hosts_cards(chat):
    card = await chat.slash("live start")
    for member in (chat.stranger, chat.manager):
        await chat.press(card, "Guess win", by=member)
    await play(chat, card, "W")
    await chat.press(
        await chat.slash("forget", by=chat.stranger), "Erase everything", chat.stranger
    )
    await play(chat, card, "W")
    assert "stranger" not in await chat.whole_text(card)
    await tells(chat, card, "#1 manager")
    await chat.press(await chat.slash("forget"), "Erase everything")
    says(await chat.press(card, "Guess win", by=chat.manager), "has ended")
    says(card, "erased")
