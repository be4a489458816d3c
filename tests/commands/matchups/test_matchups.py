from pathlib import Path
from unicodedata import east_asian_width

import pytest

from tests.support.chat import buttons_of, text_of
from tests.support.invented import ladder
from tests.support.shared import shared_file

# Charig et al. (1986), the textbook Simpson's paradox: 78% against 83%, yet better in both columns.
KIDNEY_STONES = [
    ("Ember", "Mill", 81, 6),
    ("Ember", "Swarm", 192, 71),
    ("Tide", "Mill", 234, 36),
    ("Tide", "Swarm", 55, 25),
]


@pytest.fixture
def log(terminal):
    """Imports rows of values, wins and losses. Unless `in_turn`, they are spread evenly in time."""

    def save(header, rows, *, in_turn=False):
        games = [
            (place if in_turn else (n + 0.5) / (wins + losses), *values, n < wins)
            for place, (*values, wins, losses) in enumerate(rows)
            for n in range(wins + losses)
        ]
        lines = [",".join([*values, "win" if won else "loss"]) for _, *values, won in sorted(games)]
        Path("main.csv").write_text("\n".join([f"{header},result", *lines]))
        terminal.json("record", "import", "main.csv", "--record", "main", "--yes")

    return save


def tallies(output):
    return {(c["row"], c["column"]): (c["wins"], c["losses"], c["draws"]) for c in output["cells"]}


def shares(output):
    return {one["name"]: one["share"] for one in output["field"]}


def test_the_better_deck_wins_though_easier_opponents_flattered_another(log, terminal):
    log("deck,opponent deck", KIDNEY_STONES)
    output = terminal.json("matchups")
    assert tallies(output) == {(a, b): (wins, losses, 0) for a, b, wins, losses in KIDNEY_STONES}
    assert [*output["cells"][0]] == ["row", "column", "wins", "losses", "draws", "mean", "interval"]
    best, other = output["picks"]
    assert [*best] == ["name", "mean", "interval", "p_best"]
    assert (best["name"], best["p_best"] + other["p_best"]) == ("Ember", pytest.approx(1))
    assert best["interval"][0] < best["mean"] < best["interval"][1]
    field, cells = shares(output), [one for one in output["cells"] if one["row"] == "Ember"]
    assert best["mean"] == pytest.approx(sum(c["mean"] * field[c["column"]] for c in cells), 0.005)
    assert output["weakest"][0]["name"] == "Swarm"
    assert terminal.json("matchups") == output


def test_the_pick_follows_the_recent_field(log, terminal):
    old = [("Ember", "Mill", 160, 40), ("Tide", "Mill", 40, 160)]
    new = [("Ember", "Swarm", 10, 35), ("Tide", "Swarm", 35, 10)]
    log("deck,opponent deck", old + new, in_turn=True)
    output = terminal.json("matchups")
    assert shares(output) == {"Swarm": 0.9, "Mill": 0.1}
    assert output["picks"][0]["name"] == "Tide"


@pytest.mark.parametrize(
    ("header", "wins", "headline"),
    [
        ("deck", 21, "Can't tell yet: Ember leads"),
        ("deck", 28, "Ember is probably your best"),
        ("deck", 38, "Bring Ember"),
        ("tag", 38, "Ember is your best"),
        ("opponent deck", 19, "Can't tell yet: Ember looks worst"),
        ("opponent deck", 12, "Probably weakest: vs Ember"),
        ("opponent", 2, "Weakest: vs Ember"),
    ],
)
def test_the_verdict_on_one_detail(log, terminal, header, wins, headline):
    log(header, [("Ember", wins, 40 - wins), ("Tide", 20, 20)])
    assert headline in terminal.text("matchups").splitlines()


@pytest.mark.parametrize(
    ("header", "rows", "columns"),
    [
        ("Opp. Deck,My Deck,memo", "My Deck", "Opp. Deck"),
        ("deck_name,opponent_deck_name,opponent", "deck_name", "opponent_deck_name"),
        ("相手デッキ,自分のデッキ,対戦相手", "自分のデッキ", "相手デッキ"),
        ("対面,使用デッキ,tag", "使用デッキ", "対面"),
        ("相手キャラ,キャラ,ステージ", "キャラ", "相手キャラ"),
        ("class,Opponent's deck,deck", "deck", "Opponent's deck"),
        ("opponent,tag,map", "tag", "opponent"),
    ],
)
def test_the_details_are_told_from_their_headers(log, terminal, header, rows, columns):
    log(header, [("Ash", "Elm", "Oak", 2, 1), ("Fir", "Yew", "Box", 1, 2)])
    output = terminal.json("matchups")
    assert (output["rows"], output["columns"]) == (rows, columns)


def test_any_details_can_be_named_and_filtered(log, terminal):
    rows = [("Ember", "Dunes", "先攻", 3, 1), ("Ember", "Docks", "後攻", 0, 2)]
    log("deck,map,side", [*rows, ("Tide", "Dunes", "先攻", 5, 5)])
    output = terminal.json("matchups", "--rows", "MAP", "--columns", "先後", "--where", "Ember")
    assert tallies(output) == {
        ("Dunes", "先攻"): (3, 1, 0),
        ("Dunes", "後攻"): (0, 0, 0),
        ("Docks", "先攻"): (0, 0, 0),
        ("Docks", "後攻"): (0, 2, 0),
    }
    assert sum(map(sum, tallies(terminal.json("matchups", "--period", "last 4")).values())) == 4
    assert "both “deck”" in terminal.refusal("matchups", "main", "deck", "Deck")
    assert "Choose one of: “map”" in terminal.refusal("matchups", "--rows", "mapp")


def test_numbers_keep_their_order(log, terminal):
    log("deck,turns", [("Ember", str(turn), 1 + turn % 5, 2) for turn in range(1, 31)])
    starts = [
        int(name.split()[0]) for name in shares(terminal.json("matchups", "--columns", "turns"))
    ]
    assert len(starts) > 2
    assert starts == sorted(starts)


def test_the_rarest_are_pooled_but_never_the_best_pick(log, terminal):
    rows = [(f"D{a}", f"R{b}", 9 - a, 9 - a) for a in range(7) for b in range(40)]
    log("deck,opponent deck", [*rows, *(("Rare", f"R{b}", 2, 0) for b in range(20))])
    output = terminal.json("matchups")
    cells = tallies(output)
    assert {row for row, _ in cells} == {"Rare", "D0", "D1", "D2", "(others)"}
    assert len(cells) == 5 * 12
    assert [*map(sum, zip(*cells.values(), strict=True))] == [1720, 1680, 0]
    assert sum(shares(output).values()) == pytest.approx(1)
    assert (output["picks"][0]["name"], len(output["picks"])) == ("Rare", 8)


def test_totals_count_and_draws_follow_the_records_rule(terminal):
    terminal.text("record", "add", "30-30-240", "--details", "deck=Ember, opponent deck=Mill")
    terminal.text("record", "add", "W" * 20, "--details", "deck=ember, opponent deck=Swarm")
    terminal.text("record", "add", "7-0", "--details", "deck=Ember")
    output = terminal.json("matchups")
    assert tallies(output) == {("ember", "Mill"): (30, 30, 240), ("ember", "Swarm"): (20, 0, 0)}
    assert shares(output) == pytest.approx({"Mill": 0.8, "Swarm": 0.2})
    assert "7 games lack a detail" in terminal.text("matchups")
    for rule, rate in [("ignore", 0.5), ("half", 0.5), ("loss", 0.1)]:
        terminal.text("record", "settings", "--draws", rule)
        mill = terminal.json("matchups")["cells"][0]
        assert mill["mean"] == pytest.approx(rate, abs=0.03)
        assert (mill["interval"][1] - mill["interval"][0] > 0.2) == (rule == "ignore")


def test_details_that_no_game_has_together(terminal):
    terminal.text("record", "add", "WWL", "--details", "deck=Ember")
    terminal.text("record", "add", "L", "--opponent", "Ann")
    assert tallies(terminal.json("matchups")) == {("Ember", "(all)"): (2, 1, 0)}
    assert "None of these games" in terminal.refusal("matchups", "main", "deck", "opponent")


def test_with_nothing_to_map_it_says_what_there_is_and_what_to_log(terminal):
    assert "A typed record has no decks" in terminal.refusal("matchups", "WWL")
    terminal.text("record", "add", "WWL", "--details", "coin=heads")
    refusal = terminal.refusal("matchups")
    assert "“coin”" in refusal
    assert "--details 'deck=Ember, opponent deck=Tide'" in refusal


def test_a_league_is_mapped_for_one_player_but_not_by_deck(terminal):
    Path("club.csv").write_text("winner,loser,deck\nAnn,Ben,Ember\nBen,Ann,Tide\nAnn,Cy,Ember\n")
    terminal.text("record", "import", "club.csv", "--league", "--yes")
    assert "which player “deck”" in terminal.refusal("matchups", "club", "--where", "player=Ann")
    output = terminal.json("matchups", "club", "player", "--where", "player=Ann")
    assert tallies(output) == {("Ann", "Ben"): (1, 1, 0), ("Ann", "Cy"): (1, 0, 0)}


def test_chess_goes_by_name_where_the_file_has_it(log, terminal):
    london = "D02", "London System: Poisoned Pawn", "white", "Blitz", 2, 1
    log("ECO,Opening,side,tag", [london, ("A48", "London System", "white", "Blitz", 1, 0)])
    assert tallies(terminal.json("matchups")) == {("London System", "white"): (3, 1, 0)}
    assert {row for row, _ in tallies(terminal.json("matchups", "--rows", "eco"))} == {"D02", "A48"}


def test_a_real_chess_export(terminal):
    terminal.text("record", "import", shared_file("lichess.pgn"), "--record", "main", "--yes")
    cells = tallies(terminal.json("matchups"))
    as_white = [tally for (_, side), tally in cells.items() if side == "white"]
    assert [*map(sum, zip(*as_white, strict=True))] == [69, 76, 3]
    assert cells["King's Gambit", "black"] == (0, 0, 0)
    assert "シシリアン" in terminal.text("matchups", "--lang", "ja")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "headline", "weakest"),
    [
        ("en-US", "Bring Tide Control", "vs Sky Pirates"),
        ("ja", "握るならユベル", "対ティアラメンツ"),
    ],
)
async def test_the_reply_is_short_and_its_alt_text_has_the_figures(chat, locale, headline, weakest):
    preview = await chat.slash("record import", file=("main.csv", ladder(locale[:2])))
    await chat.press(preview, buttons_of(preview)[0]["label"])
    chat.speak(locale)
    message = await chat.slash("matchups")
    [embed], [picture] = message.embeds, message.attachments
    assert (embed.title, embed.fields) == (headline, [])
    assert weakest in embed.description
    lines = [embed.author.name, embed.title, *embed.description.splitlines()]
    widths = [sum(1 + (east_asian_width(one) in "WF") for one in line) for line in lines]
    assert len(widths) <= 7
    assert max(widths) <= 44
    assert headline in picture.description
    assert picture.description.count("%") > 5 * 12
    assert "100%" not in text_of(message)


def test_a_shogi_opening_goes_against_the_side(log, terminal):
    log("戦型,手番,対戦相手", [("矢倉", "先手", "春野", 2, 1), ("矢倉", "後手", "夏川", 0, 1)])
    cells = tallies(terminal.json("matchups"))
    assert cells == {("矢倉", "先手"): (2, 1, 0), ("矢倉", "後手"): (0, 1, 0)}
