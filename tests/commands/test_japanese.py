"""What Japanese users are shown: one word for each idea, in their own game's terms."""

import re
import shlex

import pytest

from bot.chat.context import SlashSyntax
from commands.kit import Topic, language_for
from commands.kit.language import LANGUAGE_CODES, NAME_CONTEXT
from commands.registry import all_commands
from core.parsing.names import shows_shogi
from core.records.references import DEFAULT_RECORD_NAME, DEFAULT_RECORD_NAMES
from tests.support.catalogue import catalogue_path, read_catalogue
from tests.support.chat import text_of

GRID = "名前,あき,べん,ちか\nあき,-,○,○\nべん,●,-,△\nちか,●,△,-\n"
SWISS = (
    "No,氏名,レート,1R,2R\n1,あき,1800,+W2,+B3\n2,べん,1700,-B1,+W4\n"
    "3,ちか,1600,+W4,-W1\n4,だい,1500,-B3,-B2\n"
)
WIDE = "日付,デッキ,1戦目,2戦目,3戦目\n2025/3/1,炎,○,●,○\n2025/3/2,水,●,●,○\n"


@pytest.fixture
def ja(terminal):
    return lambda line: terminal.text(*shlex.split(line), "--lang", "ja")


def test_no_word_that_the_glossary_rules_out_is_used():
    glossary = catalogue_path("ja").with_name("glossary.ja.md").read_text("utf-8")
    _header, *rows = (line.split("|") for line in glossary.splitlines() if line.startswith("| "))
    ruled_out = [word for row in rows for word in row[3].strip().split("、") if word]
    assert "レーティング" in ruled_out
    texts = [
        "".join(message.string)
        for message in read_catalogue("ja")
        if message.id and message.context != NAME_CONTEXT
    ]
    assert [(word, text) for word in ruled_out for text in texts if word in text] == []


def test_a_first_record_has_a_japanese_name_and_still_answers_to_main(terminal, ja):
    assert "「メイン」" in ja("record show")
    assert "「メイン」" in terminal.refusal("record", "undo", "--lang", "ja")
    assert "main" not in terminal.refusal("record", "share", "--lang", "ja")
    assert ja("record add 勝ち").startswith("メイン\n")
    terminal.text("record", "add", "loss", "--record", "Main")
    terminal.text("record", "add", "win")
    shown = terminal.json("record", "show", "--record", "main")
    assert (shown["record"], shown["wins"], shown["losses"]) == ("メイン", 2, 1)
    assert "already in use" in terminal.refusal("record", "create", "main")
    assert {language_for(code)(DEFAULT_RECORD_NAME) for code in LANGUAGE_CODES} == {
        *DEFAULT_RECORD_NAMES
    }


def test_a_record_called_main_stays_the_default(terminal, ja):
    terminal.text("record", "add", "win")
    ja("record add 負け --record メイン")
    assert ja("record add 勝ち").startswith("main\n")
    assert terminal.json("record", "show")["wins"] == 2


@pytest.mark.parametrize("topic", [one.name.lower() for one in Topic])
async def test_help_shows_japanese_syntax_and_keeps_what_can_be_pasted(chat, topic):
    chat.speak("ja")
    message = await chat.slash("help", topic=topic)
    shown = re.findall("`(/[^`]+)`", text_of(message))
    assert shown
    assert not any(re.search(r"^/[a-z]| [a-z_]+:|:(win|loss|half|form)\b", one) for one in shown)
    assert len(re.findall("`/[a-z]", await chat.whole_text(message))) == len(shown)


def test_an_example_names_a_choice_as_discord_lists_it():
    example = SlashSyntax(language_for("ja")).example("match", opponent="@ben", result="win")
    assert example == "/試合報告 対戦相手:@ben 結果:勝ち"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        one.name
        for one in all_commands()
        if one.name.split()[0] not in ("match", "club", "live", "forecast", "learn", "forget")
        and not one.name.endswith(("link", "share"))
    ],
)
def test_the_japanese_examples_run(terminal, ja, name):
    """All but those that need a server, a site or a file."""
    for record in "メイン", "将棋":
        for side, theirs in ("先手", "水"), ("後手", "風"):
            details = f"デッキ=炎、相手デッキ={theirs}"
            ja(f"record add {'○○×' * 4} --record {record} --side {side} --details {details}")
    [listed] = (
        one for one in terminal.json("help", "--lang", "ja")["commands"] if one["name"] == name
    )
    for example in listed["examples"]:
        if not re.search("--file|--server", example) and example != "shoritsu leaderboard":
            ja(example.removeprefix("shoritsu "))


def test_the_terminal_takes_a_choice_as_its_japanese_replies_name_it(ja):
    assert "最高密度区間" in ja("rate 28 0 --interval 最高密度区間")


def test_a_tally_or_a_rating_is_not_the_subject_of_a_sentence(terminal, ja):
    assert ja("versus 400-85 550-230").startswith("A 400勝85敗 · B 550勝230敗\nAがBに勝つ確率は")
    assert "A 1950 · B 1800\nA is 70.3% likely to beat B" in terminal.text("versus", 1950, 1800)
    assert "A 1800\nB is 70.3% likely to beat A" in terminal.text("versus", "B 1950", 1800)
    assert terminal.json("versus", "400-85", "550-230")["a"] == "400–85"


def test_a_deck_does_not_read_as_the_games_name(ja):
    assert "次の試合：烙印を使用 · 対ユベル" in ja("log --details デッキ=烙印、相手デッキ=ユベル")


def test_one_day_is_not_called_all_time(terminal, ja):
    ja(f"record add {'×' * 60}{'○' * 60}")
    for command in "record show", "rate":
        assert "通算" not in ja(f"{command} --period 今日")
        assert not re.search("(?i)all.time", terminal.text(*command.split(), "--period", "today"))


@pytest.mark.parametrize("detail", ["deck", "side", "opponent", "coin"])
def test_a_value_that_nobody_noted_is_not_compared(terminal, detail):
    terminal.text("record", "add", "W" * 20)
    terminal.text("record", "add", "L" * 20, "--details", f"{detail}=first")
    assert "fewer than two groups" in terminal.refusal("compare", "--by", detail)


def test_games_with_no_tag_are_called_so(terminal, ja):
    terminal.text("record", "add", "W" * 20)
    terminal.text("record", "add", "L" * 20, "--tag", "寝不足")
    assert "タグなしが" in ja("compare --by タグ")
    assert "No tag" in terminal.text("compare", "--by", "tag")


@pytest.mark.parametrize(
    "text", ["先手", "Gote", "藤井聡太竜王", "永瀬 九段", "将棋ウォーズ", "lishogi"]
)
def test_what_shows_shogi(text):
    assert shows_shogi(None, text)


@pytest.mark.parametrize("text", ["先攻", "white", "藤井", "竜王", "Aki (1800)", "absentee", ""])
def test_what_does_not(text):
    assert not shows_shogi(text)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ("アキ 28 0", ["第4戦の予想", "4勝先取", "シリーズを制する"], "局|番勝負"),
        ("藤井竜王 28 0", ["第4局の予想", "七番勝負", "次の対局"], "シリーズ|先取"),
        ("'藤井 2090' --opponent '永瀬 1950' --side 先手", ["第4局", "七番勝負"], "シリーズ"),
        ("--record 将棋", ["第4局", "七番勝負"], "シリーズ"),
    ],
)
def test_at_two_one_the_next_game_is_the_fourth(ja, options, said, unsaid):
    card = ja(f"live start {options} --first-to 4 --score 2-1")
    assert [one for one in said if one not in card] == []
    assert not re.search(unsaid, card)


async def test_a_guess_goes_by_the_series_number_too(chat):
    card = await chat.slash("live start", wins=28, losses=0, first_to=4, score="2-1")
    assert "Guesses on game 4" in text_of(card)
    assert "in game 4" in text_of(await chat.press(card, "Guess win"))


def test_a_forecast_of_a_title_match(ja):
    reply = ja("versus '藤井 2090' '永瀬 1950' --first-to 3 --side 後手")
    assert "番勝負を制する" in reply
    assert "五番勝負" in reply


@pytest.mark.parametrize(("table", "option"), [(GRID, "--league"), (SWISS, "--league"), (WIDE, "")])
def test_a_preview_shows_no_header_that_the_file_lacks(ja, tmp_path, table, option):
    (file := tmp_path / "表.csv").write_text(table, "utf-8")
    preview = ja(f"record import '{file}' {option}")
    assert not re.search("Player|Result|Round|[Ww]hite|1/2-1/2", preview)


def test_nor_does_the_leaderboard_of_a_grid(ja, tmp_path):
    (file := tmp_path / "表.csv").write_text(GRID, "utf-8")
    assert not re.search("Player|Result", ja(f"leaderboard --file '{file}'"))


def test_one_win_is_not_called_a_streak(ja):
    ja("record add ××○")
    shown = ja("record show")
    assert "継続中：1勝\n" in shown
    assert "最大連敗：2連敗" in shown
