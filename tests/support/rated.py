"""An invented ladder player's month, with a coin, sides and a rating, up to a few minutes ago."""

from datetime import timedelta

import numpy as np

from core.clock import Clock

_GAMES, _A_NIGHT = 406, 14
_EDGES = 0.1, -0.15, 0, 0.05, 0, 0, 0  # against each opponent
_WORDS = {
    "en": (
        "date,deck,opponent deck,side,coin,result,rating",
        "Ember,Gale,Stone Wall",
        "Tide,Snake Eye,Yubel,Branded,Labrynth,Tenpai Dragon,Runick",
        "first,second",
        "heads,tails",
    ),
    "ja": (
        "日時,使用デッキ,相手デッキ,先後,コイン,勝敗,レート",
        "烙印,天盃龍,ラビュリンス",
        "ユベル,スネークアイ,神碑,粛声,ティアラメンツ,ホルス,御巫",
        "先攻,後攻",
        "表,裏",
    ),
}


def rated_day(days_ago):
    return Clock().today() - timedelta(days_ago)


def rated(code):
    header, decks, opponents, sides, coins = (words.split(",") for words in _WORDS[code])
    random, rating, rows = np.random.default_rng(3), 1500, [header]
    now = Clock("Asia/Tokyo" if code == "ja" else "UTC").now()
    for ago in reversed(range(_GAMES)):
        played = now - timedelta(days=ago // _A_NIGHT, minutes=5 + 10 * (ago % _A_NIGHT))
        deck, opponent = min(int(random.exponential()), 2), min(int(random.exponential(2.5)), 6)
        coin = random.integers(2)
        side = coin if random.random() < 0.9 else 1 - coin
        won = random.random() < 0.6 - 0.1 * side + _EDGES[opponent]
        rating += random.integers(13, 18) * (1 if won else -1)
        picks = decks[deck], opponents[opponent], sides[side], coins[coin]
        rows.append([f"{played:%Y-%m-%d %H:%M}", *picks, "WL"[not won], str(rating)])
    return "\n".join(map(",".join, rows)).encode()
