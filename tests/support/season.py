"""A simulated club's season, played through the bot as its twenty members would."""

from datetime import UTC, datetime, timedelta

import numpy as np
from scipy.special import expit

from commands.kit import language_for

NAMES = {
    "en": "Aki Ben Cleo Dmitri Esme Farid Gwen Hugo Ines Jun Kofi Lena Marguerite_the_Third Noor "
    "Otto Priya Quinn Rosa",
    "ja": "あき ベン 佐藤 鈴木 高橋 たなか 伊藤 渡辺 ヤマモト じゅん 中村 小林 "
    "卓球だいすき加藤さん よしだ 山田 佐々木 まつもと 井上",
}
WEEKS, MATCHES_A_WEEK = 10, 12


class ClubSeason:
    """`chat.player` and `chat.manager` are two of the members."""

    def __init__(self, chat, seed=0):
        self.chat = chat
        self.language = language_for(chat.overrides.get("locale", "en"))
        joined = map(chat.env.create_user, NAMES[self.language.code].split())
        self.members = [chat.player, chat.manager, *map(chat.guild.add_member, joined)]
        self.random = np.random.default_rng(seed)
        self.skills = self.random.normal(0, 1.2, len(self.members))
        self.played = []  # each match's winners and losers, as it should stand

    async def play(self):
        """Every third match is doubles, and every fifth is reported by a loser."""
        for number in range(WEEKS * MATCHES_A_WEEK):
            teams = self.random.choice(len(self.members), (2, 1 if number % 3 else 2), False)
            won = self.random.random() < expit(self.skills[teams].mean(axis=1) @ [1, -1])
            ranked = teams if won else teams[::-1]
            winners, losers = ([self.members[n] for n in team] for team in ranked)
            weeks_ago = WEEKS - 1 - number // MATCHES_A_WEEK
            day = str(datetime.now(UTC).date() - timedelta(weeks=weeks_ago))
            if number % 5:
                card = await self.report(winners, losers, "win", date=day)
                if winners[0] is not self.chat.manager:  # whose entry counts at once
                    await self.press(card, "Confirm", losers[-1])
            else:
                card = await self.report(losers, winners, "loss", date=day)
                if losers[1:] and losers[0] is not self.chat.manager:
                    await self.press(card, "Confirm", losers[1])
            self.played.append((winners, losers))

    async def report(self, team, opponents, result, **options):
        """It answers Rematch if it is asked."""
        seats = zip(("opponent", "opponent2", "partner"), [*opponents, *team[1:]], strict=False)
        card = await self.chat.slash("match", by=team[0], result=result, **dict(seats), **options)
        if card.embeds[0].title == self.language("The same game, or a rematch?"):
            await self.press(card, "Rematch", team[0])
        return card

    async def press(self, message, label, member):
        return await self.chat.press(message, self.language(label), by=member)

    async def last_evening(self):
        """Yields each kind of message, with a name for it, while it looks that way."""
        chat, (player, manager, aki, ben, cleo, *others) = self.chat, self.members
        card = await self.report([player], [aki], "win", score="11-7 9-11 11-5")
        yield "claim", card
        yield "refusal", await self.press(card, "Confirm", player)
        await self.press(card, "Confirm", aki)
        yield "confirmed", card
        card = await self.report([player, others[9]], [ben, cleo], "win", score="21-17")
        await self.press(card, "Dispute", cleo)
        yield "disputed", card
        number = len(self.played) + 2
        await chat.slash("club correct", by=manager, number=number, result="loss", score="17-21")
        yield "corrected", card
        yield "steps", await chat.details(card)
        card = await self.report([ben], [player], "draw")
        twin = await chat.slash("match", opponent=ben, result="draw")
        yield "twin", twin
        await self.press(twin, "Same game", player)
        yield "merged", twin
        guest = {"player": self.language("Aki"), "opponent": player.mention, "result": "loss"}
        yield "guest", await chat.slash("club enter", by=manager, **guest)
        yield "void", await chat.slash("club void", by=manager, number=number + 3)
        self.played += [([player], [aki]), ([ben, cleo], [player, others[9]])]
        yield "history", await chat.slash("club history")
        yield "ladder", await chat.slash("leaderboard")
        pair = f"{player.mention} {aki.mention}"
        yield "pairs", await chat.slash("versus", a=pair, b=f"{ben.mention}/{cleo.mention}")
        yield "member", await chat.slash("record show", record=aki.mention)
        yield (
            "head-to-head",
            (await player.context_menu(chat.channel, "Head to head", aki)).response,
        )
