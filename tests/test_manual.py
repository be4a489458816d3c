"""The manual says only what is so: its examples run, and its links, names and limits are real."""

import re
import shlex
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Type

from bot.settings import Settings
from commands.kit import language_for
from commands.registry import all_commands
from core import limits
from core.lessons import table_csv
from core.ratings import errors as rankings
from tests.support.chat import answer_to, buttons_of, text_of
from tests.support.drifting import season
from tests.support.rated import rated

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
GUIDES = "players", "broadcasts", "club", "study"
SHARED_OPTIONS = {"record", "period", "where", "page", "private"}  # in commands.md
REFERENCE = {
    **dict.fromkeys(("rate", "streak", "compare", "predict", "baseline"), "estimates"),
    **dict.fromkeys(("versus", "tournament"), "versus"),
    **dict.fromkeys(("match", "club", "leaderboard"), "leaderboard"),
    **dict.fromkeys(("learn", "forecast"), "lessons"),
    **dict.fromkeys(("log", "settings"), "records"),
    "record": "records importing linking",
    "matchups": "matchups",
    "live": "live",
    "forget": "privacy",
    "help": "commands",
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose_of(page):
    return FENCED.sub("", page.read_text("utf-8"))


def examples_in(page, kind=""):
    blocks = FENCED.findall(page.read_text("utf-8"))
    return [line for marked, block in blocks if marked == kind for line in block.splitlines()]


def code_in(page):
    return re.findall(r"`([^`]+)`", prose_of(page))


def targets_in(page):
    found = re.findall(r'\]\(([^)]+)\)|src="([^"]+)"', prose_of(page))
    for target in map("".join, found):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def locale_of(page):
    return "ja" if ".ja." in page.name else "en-US"


def called(line, language):
    """The command that a line begins with, and its options by their names in that language."""
    for command in all_commands():
        start = "/" + " ".join(map(language.name, command.name.split()))
        if f"{line} ".startswith(f"{start} "):
            return command, {language.name(one.name): one for one in command.options}
    return None, {}


def sample_files(code="en"):
    league = season(8, 60, seed=0).csv
    return {"games.csv": table_csv(), "ranked.csv": rated(code), "league.csv": league}


@each_page
def test_links_resolve(page):
    for path, anchor in targets_in(page):
        assert path.exists(), path
        assert not anchor or anchor in anchors_of(path), f"{path.name}#{anchor}"


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in targets_in(page) if path != page}
    assert {*PAGES, *ROOT.glob("docs/images/*")} <= linked


@each_page
def test_pictures_have_alt_text(page):
    assert not re.findall(r'!\[\]|<img(?![^>]* alt="[^"])', prose_of(page))


def test_paths_that_are_named_exist():
    named = [code for page in PAGES for code in code_in(page)]
    for module in (
        path for top in ("bot", "commands", "core") for path in ROOT.glob(f"{top}/**/*.py")
    ):
        named += re.findall(r"docs/\w+\.md", module.read_text("utf-8"))
    paths = filter(re.compile(r"(bot|commands|core|docs|tests)/[\w./]+").fullmatch, named)
    assert not [path for path in paths if not (ROOT / path).exists()]


@each_page
def test_commands_in_the_text_exist(page):
    language = language_for(locale_of(page))
    groups = {f"/{language.name(one.name.split()[0])}" for one in all_commands()}
    for code in filter(re.compile(r"/\w+( .*)?").fullmatch, code_in(page)):
        command, options = called(code, language)
        assert command or code.removesuffix(" …") in groups, code
        assert {*re.findall(r" \[?([^\W\d]\w*)[:\]]", code)} <= options.keys(), code


def words_of_code(*pages):
    pieces = (piece for page in pages for piece in code_in(page) + examples_in(page))
    return {*re.findall(r"\w+", " ".join(pieces))}


@pytest.mark.parametrize("command", all_commands(), ids=lambda command: command.name)
def test_every_command_and_option_is_in_its_reference(command):
    group, *subcommand = command.name.split()
    pages = [ROOT / f"docs/{name}.md" for name in REFERENCE[group].split()]
    assert any(f"/{group}" in prose_of(page) for page in pages)
    named = {*subcommand, *(one.name for one in command.options)} - SHARED_OPTIONS
    assert not named - words_of_code(*pages)


def test_every_setting_is_documented():
    words = {*re.findall(r"\w+", (ROOT / ".env.example").read_text("utf-8"))}
    for name in map(str.upper, Settings.model_fields):
        assert {f"SHORITSU_{name}", f"DISCORD_{name}", name} & words


@pytest.mark.parametrize(
    ("page", "wording"),
    [
        ("commands", "{MAX_COUNT:,} each"),
        ("commands", "{MAX_RUN:,}, or {MAX_GOAL_GAMES:,} for a goal"),
        ("commands", "`first_to` | {MAX_SERIES:,} "),
        ("commands", "records | {MAX_RECORDS_PER_OWNER}, "),
        ("commands", "{MAX_SERVER_RECORDS_PER_MEMBER} a member"),
        ("commands", "its last {SERVER_RECORDS_KEPT_FOR_MANAGERS} "),
        ("commands", "{MAX_GAMES_PER_RECORD:,} games, {MAX_TOTALS_PER_RECORD:,} rows"),
        ("commands", "{MAX_SEASONS:,} seasons, {MAX_KEPT_COLUMNS} details"),
        ("commands", "{MAX_NAME_LENGTH} characters for a name"),
        ("commands", "{MAX_DETAIL_LENGTH} for another detail, {MAX_QUESTION_LENGTH} for a q"),
        ("commands", "`where` | {MAX_TERMS_LENGTH} characters"),
        ("commands", "{MAX_POOLED_RECORDS} records, {MAX_POOLED_GAMES:,} games"),
        ("commands", "{MAX_PLAYERS:,} players. `form`: {MAX_RATED_PLAYERS:,} players"),
        ("commands", "{MAX_PAIRS:,} pairs who met, {MAX_LOG_ROWS:,} games"),
        ("commands", "{MAX_ENTRANTS} entrants, {MAX_FIXTURES:,} fixtures, {MAX_SUPPOSED} results"),
        ("commands", "{MAX_PRESENT} players, {MAX_ROUNDS} rounds"),
        ("commands", "{MAX_REPORTS_A_DAY} a day in a server. In {CLAIM_DAYS} days"),
        ("commands", "{MAX_CLAIMS} unconfirmed, and {MAX_CLAIMS_ON_ONE_PLAYER} against"),
        ("commands", "{MAX_PINGS:,} for one change, or {MAX_PINGS_BY_A_MEMBER} without"),
        ("commands", "{MAX_PINGS_FOR_LOSSES} a day for one member's losses"),
        ("commands", "The latest {MAX_VOIDED_AT_ONCE:,} "),
        ("commands", "A live card | {MAX_LIVE_GAMES:,} games"),
        ("commands", "{MAX_POLLS_A_DAY} a day, and {MAX_UNSETTLED} unsettled"),
        ("commands", "{MAX_QUESTIONS:,}, with {MAX_FORECASTS:,} answers, and {MAX_BALLOTS:,} to"),
        ("commands", "{MAX_TOSSES:,} tosses"),
        ("importing", "Games imported | {MAX_GAMES_PER_RECORD:,}, "),
        ("importing", "`form` rates | {MAX_GAMES_PER_RECORD:,} "),
        ("importing", "takes some | {MAX_ROWS:,} "),
        ("importing", "Columns | {MAX_COLUMNS} "),
        ("importing", "hold {MAX_FILES_IN_A_ZIP:,} files"),
        ("privacy", "{ACT_DAYS} days, or {MAX_ACTS} more changes"),
        ("privacy", "{CARD_DAYS} days after it was last scored"),
        ("privacy", "The server goes after {FOLLOW_DAYS} days"),
        ("privacy", "{POLL_DAYS} days after it was last posted"),
        ("privacy", "{UNCOUNTED_MATCH_DAYS} days if withdrawn"),
        ("privacy", "{MAX_BUTTON_STATES} newer"),
        ("privacy", "{DETAILS_DAYS} days, {MAX_KEPT_DETAILS} newer"),
        ("privacy", "server for {SHARE_DAYS} days"),
    ],
)
def test_limits_are_the_codes(page, wording):
    text = " ".join(prose_of(ROOT / f"docs/{page}.md").split())
    assert wording.format_map(vars(rankings) | vars(limits)) in text


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_has_the_same_commands_in_both_languages(guide):
    english, japanese = (
        [called(line, language_for(locale_of(page)))[0].name for line in examples_in(page)]
        for page in (ROOT / f"docs/{guide}.md", ROOT / f"docs/{guide}.ja.md")
    )
    assert english == japanese != []


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".md", ".ja.md"])
@pytest.mark.parametrize("guide", GUIDES)
async def test_a_guide_can_be_followed_from_an_empty_database(chat, guide, suffix):
    page = ROOT / f"docs/{guide}{suffix}"
    chat.speak(locale_of(page))
    language = language_for(locale_of(page))
    members = {
        f"@{name}": chat.guild.add_member(chat.env.create_user(name))
        for name in ("aki", "ben", "cleo")
    }

    def value_of(option, text):
        if option.choices:
            return {language.name(one.value): one.value for one in option.choices}[text]
        if option.type is Type.attachment:
            return text, sample_files(language.code)[text]
        if text in members:
            return members[text] if option.type is Type.user else members[text].mention
        kinds = {Type.integer: int, Type.number: float, Type.boolean: "True".__eq__}
        return kinds.get(option.type, str)(text)

    for line in examples_in(page):
        command, known = called(line, language)
        start, *parts = re.split(rf" ({'|'.join(known)}):", line)
        assert len(start.split()) == len(command.name.split()), line
        typed = zip(map(known.get, parts[::2]), parts[1::2], strict=True)
        options = {option.name: value_of(option, text) for option, text in typed}
        message = answer_to(await chat.manager.slash(chat.channel, command.name, **options))
        assert message.embeds, (line, message.content)
        if command.name == "record import":
            done = await chat.press(message, buttons_of(message)[0]["label"], by=chat.manager)
            assert done.embeds, text_of(done)


@pytest.mark.slow
def test_the_terminals_examples_run(terminal):
    for name, content in sample_files().items():
        Path(name).write_bytes(content)
    lines = [line for page in PAGES for line in examples_in(page, "sh")]
    for line in lines:
        if typed := re.search(r"\bshoritsu (.*)", line):
            terminal.text(*shlex.split(typed[1], comments=True))
