"""Invented files, as long as real ones and laid out like them, whose answers are known."""

import random
from datetime import date, datetime, timedelta
from pathlib import Path

from tests.support.tables import write_csv

CAREER = "○" * 24 + "●○○○○" * 35 + "○"  # 165–35, with runs of 24 at the start and 5 at the end
# Going first: 10 losses, half of the first 24 wins, and 2 wins in each later run. That is 82–10.
CAREER_SIDES = "先後" * 12 + "先先先後後" * 10 + "後先先後後" * 25 + "後"

# 80–60–10 against players rated 1200, then 70–70–10 against players rated 1350.
CLIMB = "DWLWLWLWLWLWWWL" * 10 + "DWLWLWLWLWLWLWL" * 10

_SHOGI = {
    "no closing line.kifu": (
        "utf-8",
        "開始日時：2025/04/06 10:00:00\n手合割：平手\n先手：春野 一郎 四段\n後手：夏川 二葉 初段\n"
        "手数----指手---------消費時間--\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n",
    ),
    "handicap.kif": (
        "cp932",
        "開始日時：2025/04/13\n手合割：香落ち\n下手：夏川二葉\n上手：春野一郎\n"
        "手数----指手---------消費時間--\n1 ３四歩(33)\n2 ７六歩(77)\n3 投了\n"
        "まで2手で下手の勝ち\n",
    ),
    "adjourned.kif": (
        "cp932",
        "開始日時：2025/04/20 9:00\n手合割：平手\n先手：夏川 二葉 竜王\n後手：春野 一郎 名人\n"
        "手数----指手---------消費時間--\n1 ２六歩(27)\n2 ８四歩(83)\n",
    ),
    "engines.csa": ("ascii", "V2\nN+alpha\nN-beta\nPI\n+\n+7776FU\nT1\n%TORYO\n"),
}


def career():
    """A shogi player's log. With four games a day, many rows repeat an earlier one."""
    days = [date(2024, 1, 6) + timedelta(weeks=number // 4) for number in range(len(CAREER))]
    return write_csv(
        "career.csv", {"date": days, "first_or_second": CAREER_SIDES, "result": CAREER}
    )


def climb():
    """A chess site's export for `climber`: newest first, and with white in every other game."""
    games = []
    for number, result in enumerate(CLIMB):
        later, has_white = number >= 150, number % 2 == 0
        own, other = ("White", "Black") if has_white else ("Black", "White")
        score = "1/2-1/2" if result == "D" else "1-0" if (result == "W") == has_white else "0-1"
        played = datetime.fromisoformat("2025-02-01") + timedelta(hours=5 * number)
        tags = {
            "Event": "Rated Blitz game",
            "Site": f"https://lichess.org/x{number:07}",
            own: "climber",
            other: f"rival{number % 70}",
            "Result": score,
            "UTCDate": f"{played:%Y.%m.%d}",
            "UTCTime": f"{played:%H:%M:%S}",
            f"{own}Elo": 1330 if later else 1240,
            f"{other}Elo": (1350 if later else 1200) + 20 * (number % 3 - 1),
        }
        headers = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        games.append(f"{headers}\n1. e4 e5 2. Nf3 Nc6 {score}\n")
    Path("climb.pgn").write_text("\n".join(reversed(games)))
    return "climb.pgn"


def league_games():
    """Eight seasons of 32 teams in random pairs. `chance1` is the true chance that `team1` wins."""
    draw, games = random.Random(0), []
    strengths = {f"T{number:02}": 1.1**number for number in range(32)}
    for number in range(8 * 256):
        season, (home, away) = 2017 + number // 256, draw.sample(list(strengths), 2)
        chance = strengths[home] / (strengths[home] + strengths[away])
        result = 0.5 if number % 50 == 0 else int(draw.random() < chance)
        low, margin = draw.randrange(30), draw.randrange(1, 15)
        games.append(
            {
                "date": date(season, 9, 1) + timedelta(weeks=number % 256 // 16),
                "season": season,
                "team1": home,
                "team2": away,
                "chance1": round(chance, 4),
                "score1": low + margin * (result == 1),
                "score2": low + margin * (result == 0),
                "result1": result,
            }
        )
    return games


def league(games=None):
    games = games or league_games()
    return write_csv("league.csv", {name: [game[name] for game in games] for name in games[0]})


def shogi_game(name):
    encoding, text = _SHOGI[name]
    Path(name).write_bytes(text.encode(encoding))
    return name


LADDER_NAMES = {
    "en": (
        "deck,opponent deck",
        "Ember,Tide Control,Gale,Stone Golems,Nightshade",
        "Ember,Clockwork,Tide Control,Sky Pirates,Frost Giants,Gale,Dragon Ramp,Nightshade,"
        "Mill,Sun Priests,Swarm,Stone Golems,Relics,Mirror Mage",
    ),
    "ja": (
        "使用デッキ,相手デッキ",
        "スネークアイ,ユベル,天盃龍,ラビュリンス,粛声",
        "スネークアイ,神碑,ユベル,ティアラメンツ,ふわんだりぃず,天盃龍,烙印,粛声,"
        "クシャトリラ,ピュアリィ,斬機,ラビュリンス,御巫,エルドリッチ",
    ),
}


def ladder(language="en", games=900):
    """A card player's season, as CSV. The second deck is best, and the fourth rival hardest."""
    header, *names = LADDER_NAMES[language]
    (decks, rivals), draw = (text.split(",") for text in names), random.Random(3)
    lines = [f"{header},result"]
    for _ in range(games):
        [deck] = draw.choices(range(len(decks)), [9, 8, 5, 3, 1.5])
        [rival] = draw.choices(range(len(rivals)), [1 / (2 + at) for at in range(len(rivals))])
        chance = 0.5 + 0.13 * (deck == 1) - 0.22 * (rival == 3) + 0.15 * ((deck + rival) % 3 - 1)
        lines.append(f"{decks[deck]},{rivals[rival]},{'win' if draw.random() < chance else 'loss'}")
    return "\n".join(lines).encode()
