"""Every act can be undone and redone, exactly."""

from copy import deepcopy
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from core.limits import MAX_ACTS
from tests.support.chat import text_of
from tests.support.club import Club, labels_of, refused

pytestmark = pytest.mark.each_database

RESULTS, DECKS = st.sampled_from("WLD"), st.sampled_from(["Ember", "Tide", "Gale"])
OPPOSITE = {"W": "L", "L": "W", "D": "D"}


def exported(terminal, record="main"):
    path = Path(terminal.json("record", "export", record)["path"])
    content = path.read_bytes()
    path.unlink()
    return content


def log_of(games):
    rows = (f"{one['date']},{one['result']},{one['deck']},{one['season']}" for one in games)
    return "\n".join(["date,result,deck,season", *rows])


class Logbook(RuleBasedStateMachine):
    """The model is a list of games, with a stack of earlier lists and one of later ones."""

    terminal = None

    def __init__(self):
        super().__init__()
        self.days, self.files = 0, []
        self.games, self.earlier, self.later = [], [], []
        self.run("add", "9-9")
        self.imports([("W", "Ember"), ("L", "Tide")])
        self.earlier, self.first_export = [], exported(self.terminal)

    def run(self, *words):
        return self.terminal.json("record", *words, "--yes")

    def begin(self):
        self.earlier.append((deepcopy(self.games), exported(self.terminal)))
        self.later = []

    def new_game(self, result, deck, season=""):
        self.days += 1
        day = str(date(2020, 1, 1) + timedelta(self.days))
        self.games.append({"date": day, "result": result, "deck": deck, "season": season})
        return self.games[-1]

    @rule(result=RESULTS, deck=DECKS)
    def adds(self, result, deck):
        self.begin()
        self.run(
            "add",
            result,
            "--details",
            f"deck={deck}",
            "--date",
            self.new_game(result, deck)["date"],
        )

    @rule(rows=st.lists(st.tuples(st.sampled_from("WL"), DECKS), min_size=2, max_size=3))
    def imports(self, rows):
        self.begin()
        games = [self.new_game(*row, f"S{len(self.files)}") for row in rows]
        self.files.append(deepcopy(games))
        Path("log.csv").write_text(log_of(games))
        self.run("import", "log.csv")

    @precondition(lambda self: self.games[-len(self.files[-1]) :] == self.files[-1])
    @rule()
    def imports_again_from_the_other_view(self):
        self.begin()
        Path("log.csv").write_text(log_of(self.files[-1]))
        assert self.run("import", "log.csv", "--columns", "view=opponent")["updated"]
        for game in self.games[-len(self.files[-1]) :]:
            game["result"] = OPPOSITE[game["result"]]
        self.terminal.text("record", "undo")  # or the record would remember that view
        self.games, _export = self.earlier.pop()
        self.later = [None]

    @precondition(lambda self: self.games)
    @rule(place=st.integers(0, 9), result=RESULTS, deck=DECKS | st.just("-"))
    def edits_one(self, place, result, deck):
        self.begin()
        place %= len(self.games)
        self.run("edit", place + 1, result, "--details", f"deck={deck}")
        self.games[place] |= {"result": result, "deck": deck.strip("-")}

    @rule(old=DECKS, new=DECKS | st.just("-"))
    def edits_many(self, old, new):
        if chosen := [game for game in self.games if game["deck"] == old]:
            self.begin()
            self.run("edit", "--where", f"deck={old}", "--details", f"deck={new}")
            for game in chosen:
                game["deck"] = new.strip("-")

    @precondition(lambda self: self.games)
    @rule(place=st.integers(0, 9))
    def removes(self, place):
        self.begin()
        self.run("remove", place % len(self.games) + 1)
        del self.games[place % len(self.games)]

    @precondition(lambda self: any(game["season"] for game in self.games))
    @rule()
    def removes_a_season(self):
        self.begin()
        name = max(game["season"] for game in self.games)
        self.run("season", name, "--remove")
        for game in self.games:
            game["season"] = "" if game["season"] == name else game["season"]

    @precondition(lambda self: self.earlier)
    @rule()
    def undoes(self):
        self.later.append((self.games, exported(self.terminal)))
        self.run("undo")
        self.games, export = self.earlier.pop()
        assert exported(self.terminal) == export

    @precondition(lambda self: self.later and self.later[-1])
    @rule()
    def redoes(self):
        self.earlier.append((self.games, exported(self.terminal)))
        self.run("undo", "--redo")
        self.games, export = self.later.pop()
        assert exported(self.terminal) == export

    @invariant()
    def holds_the_models_games(self):
        [_header, _totals, *rows] = exported(self.terminal).decode().splitlines()
        cells = [row.split(",") for row in rows]
        found = [
            (one[0], one[2][0].upper(), one[9] if len(one) > 10 else "", one[6]) for one in cells
        ]
        assert found == [tuple(game.values()) for game in self.games]

    def teardown(self):
        try:
            for _ in self.earlier:
                self.run("undo")
            assert exported(self.terminal) == self.first_export
        finally:
            self.run("delete", "main")


@pytest.mark.parametrize("runs", [2, pytest.param(25, marks=pytest.mark.slow)])
def test_any_run_of_acts_undos_and_redos_matches_a_plain_model(terminal, runs):
    machine = type("Logbook", (Logbook,), {"terminal": terminal})
    run_state_machine_as_test(
        machine,
        settings=settings(max_examples=runs, stateful_step_count=15, phases=[Phase.generate]),
    )


async def imported(chat, text, **options):
    preview = await chat.slash("record import", file=("log.csv", text.encode()), **options)
    return await chat.press(preview, labels_of(preview)[0])


async def test_a_second_press_of_undo_never_takes_an_import(chat):
    await imported(chat, "result\n" + "win\nloss\n" * 250)
    undone = await chat.press(await chat.slash("record add", result="win"), "Undo")
    assert labels_of(undone) == ["Win", "Loss", "Redo"]
    assert "next undo takes back: 500 games" in text_of(undone)
    emptied = await chat.slash("record undo")
    assert "now empty" in text_of(emptied)
    assert refused(await chat.press(undone, "Redo"))
    assert "250–250" in text_of(await chat.press(emptied, "Redo"))
    assert "251–250" in text_of(await chat.slash("record undo", redo=True))
    assert "nothing to redo" in text_of(await chat.slash("record undo", redo=True))


def test_undoing_an_update_keeps_the_games_and_later_ones(terminal):
    Path("log.csv").write_text("date,result\n2025-01-01,win\n2025-01-02,win\n2025-01-03,loss")
    terminal.text("record", "import", "log.csv", "--yes")
    terminal.text("record", "add", "WWWW")
    before = exported(terminal)
    updated = terminal.json("record", "import", "log.csv", "--columns", "view=opponent", "--yes")
    after = exported(terminal)
    assert (updated["wins"], updated["updated"]) == (5, 3)
    assert "the update of 3 games from “log.csv”" in terminal.text("record", "undo")
    assert exported(terminal) == before
    terminal.text("record", "undo", "--redo")
    assert exported(terminal) == after


def test_an_undone_removal_is_known_to_its_file_again(terminal):
    Path("log.csv").write_text("date,result\n2025-01-01,win\n2025-01-02,loss")
    terminal.text("record", "import", "log.csv", "--yes")
    terminal.text("record", "remove", 1, "--yes")
    for words, removed in ((["undo"], 0), (["undo", "--redo"], 1)):
        terminal.text("record", *words)
        again = terminal.json("record", "import", "log.csv")
        assert (again["new"], again["removed_earlier"]) == (0, removed)


def test_a_new_date_moves_a_game_between_started_seasons_but_keeps_an_imported_one(terminal):
    terminal.text("record", "season", "spring", "--date", "2025-03-01")
    terminal.text("record", "season", "summer", "--date", "2025-06-01")
    Path("log.csv").write_text("date,result,season\n2025-04-01,win,Act 1\n2025-04-02,loss,")
    terminal.text("record", "import", "log.csv", "--yes")
    for day in ("2025-07-01", "2025-07-02"):
        terminal.text("record", "edit", 1, "--date", day)
    assert [one["season"] for one in terminal.json("record", "history")["games"]] == [
        "summer",
        "Act 1",
    ]


def test_a_removed_season_is_started_again_by_an_undo(terminal):
    terminal.text("record", "season", "spring")
    terminal.text("record", "season", "spring", "--remove")
    terminal.text("record", "undo")
    terminal.text("record", "add", "win")
    assert terminal.json("record", "history")["games"][0]["season"] == "spring"


def test_a_redone_game_is_back_on_its_live_card(terminal):
    terminal.text("live", "start", "--record", "main")
    terminal.text("live", "score", "win")
    for words, wins in ((["undo"], 0), (["undo", "--redo"], 1)):
        terminal.text("record", *words)
        assert terminal.json("live", "show")["session"]["wins"] == wins


@pytest.mark.slow
def test_past_the_journal_entries_are_still_undone(terminal):
    terminal.text("record", "add", "LLL")
    for _ in range(MAX_ACTS):
        terminal.text("record", "edit", 1, "W")
    for _ in range(MAX_ACTS):
        assert terminal.json("record", "undo")["undone"] == "edit"
    assert terminal.json("record", "undo")["losses"] == 0
    assert terminal.json("record", "undo", "--redo")["losses"] == 3


async def test_an_act_lasts_for_30_days(chat, wait):
    await chat.slash("record add", result="WL")
    await chat.slash("record undo")
    await wait(29)
    assert "1–1" in text_of(await chat.slash("record undo", redo=True))
    await chat.slash("record undo")
    await wait(31)
    assert refused(await chat.slash("record undo", redo=True))


async def test_a_link_is_undone_with_its_matches_until_the_member_is_forgotten(chat):
    club, staff = Club(chat), {"by": chat.manager, "record": "club"}

    async def players():
        match = await club.read(lambda store: store.matches.numbered(1))
        return match.report.team[0], (await club.games())[0]["player"]

    await club.manage("enter", player="Aki", opponent="Ben", result="win")
    await chat.press(
        await club.manage("link", name="Aki", member=club.rival), "Link them", by=chat.manager
    )
    assert refused(await chat.slash("record undo", record="club"))
    assert "Aki → @rival" in text_of(await chat.slash("record undo", **staff))
    assert await players() == ("Aki", "Aki")
    await chat.slash("record undo", redo=True, **staff)
    assert await players() == (club.rival.mention,) * 2
    asked = await chat.slash("forget", by=club.rival)
    await chat.press(asked, labels_of(asked)[0], by=club.rival)
    assert refused(await chat.slash("record undo", **staff))
    assert await players() == ("Anonymous 1",) * 2


async def test_a_double_tap_on_the_panel_is_one_game(chat):
    panel = await chat.slash("log", details="opponent deck=Tide")
    await chat.press(panel, "1st win")
    assert "double tap" in text_of(await chat.press(panel, "1st win"))
    await chat.press(panel, "Tide")
    await chat.press(panel, "1st win")
    await chat.press(panel, "2nd win")
    assert "At 3–0," in text_of(await chat.slash("rate"))


def test_a_redone_import_answers_with_its_own_settings(terminal):
    terminal.text("record", "add", "WWW")
    terminal.text("record", "settings", "--beta", "10")
    terminal.text("record", "export", "--out", "all.csv")
    terminal.text("record", "import", "all.csv", "--record", "copy", "--yes")
    terminal.text("record", "undo", "--record", "copy")
    redone = terminal.json("record", "undo", "--record", "copy", "--redo")
    assert redone["mean"] == pytest.approx(13 / 23)
