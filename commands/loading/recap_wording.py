"""Presents a recap, as one picture that makes sense wherever it is posted."""

from dataclasses import astuple

import numpy as np

from commands.kit import N_, Language
from commands.kit.reply import Picture, Reply
from commands.loading.subjects import Subject
from commands.options.columns import value_text
from commands.options.sheets import side_word
from commands.wording.numbers import percent, whole
from commands.wording.phrases import listed, tally_text, won_text
from core.analysis.grouping import GameGroup
from core.analysis.recap import Luck, Recap
from core.parsing.names import side_key
from core.plots.specs import Header, RecapFact, RecapSpec, TallyBar, Trail

_LONGEST_NAME, _MOST_POINTS = 30, 400


def recap_reply(_: Language, subject: Subject, recap: Recap) -> Reply:
    tally, rule = subject.history.tally, subject.draw_rule
    share, path, facts = won_text(tally, rule), _path(_, recap), _facts(_, recap)

    def bar(group: GameGroup) -> TallyBar:
        name = value_text(_, group.levels[0], _LONGEST_NAME)
        name = side_word(_, name) if group in recap.sides else name
        return TallyBar(name, group.tally, tally_text(_, group.tally), won_text(group.tally, rule))

    blocks = [tuple(map(bar, part)) for part in (recap.sides, recap.coins, recap.decks) if part]
    period = subject.chosen.label or _("all time")
    header = Header(subject.name, tally_text(_, tally), period, share, _("win percentage"))
    told = [
        *([path.label] if path else []),
        *(listed(_, (f"{one.name} {one.tally_text}" for one in block)) for block in blocks),
        *(" ".join(filter(None, astuple(fact))) for fact in facts),
    ]
    alt_text = _("A recap of {tally}: {rows}", tally=header.tally, rows=" · ".join(told) or share)
    return Reply(
        label=subject.label,
        headline=_("{chance} ({remark})", chance=header.tally, remark=share),
        lines=[*([path.label] if path else []), *([_rarity(_, recap.luck)] if recap.luck else [])],
        notes=subject.chosen.offers,
        picture=Picture(RecapSpec(header, path, tuple(blocks), tuple(facts)), alt_text),
        data=vars(tally) | subject.chosen.data | {"luck": recap.luck and vars(recap.luck)},
    )


def _path(_: Language, recap: Recap) -> Trail | None:
    rated = np.flatnonzero(np.isfinite(recap.ratings))
    if len(rated) > 1:
        places, values = rated, recap.ratings[rated]
        first, last, highest = map(whole, (values[0], values[-1], values.max()))
        text = _("{first} → {last} (peak {highest})", first=first, last=last, highest=highest)
        label = _("{term}: {detail}", term=_("Rating"), detail=text)
    elif len(recap.net_wins) > 1:
        places, values = np.arange(len(recap.net_wins)), recap.net_wins
        label = _("{term}: {detail}", term=_("Net wins"), detail=_signed(values[-1], 0))
    else:
        return None
    every = np.arange(0, len(values), len(values) // _MOST_POINTS + 1)
    drawn = np.union1d(every, [values.argmax(), len(values) - 1])
    return Trail(label, tuple(places[drawn].tolist()), tuple(values[drawn].tolist()))


def _facts(_: Language, recap: Recap) -> list[RecapFact]:
    facts = [
        RecapFact(term, value_text(_, one.level, _LONGEST_NAME), tally_text(_, one.tally))
        for term, one in zip(
            (_("Best matchup"), _("Worst matchup")), recap.matchups or (), strict=False
        )
    ]
    tossed = recap.coins or recap.sides
    name = value_text(_, tossed[0].levels[0], _LONGEST_NAME) if tossed else ""
    if recap.coins or side_key(name) in ("first", "second"):
        games = sum(one.tally.games for one in tossed)
        count = _("{count:,} of {games:,}", count=tossed[0].tally.games, games=games)
        facts.append(RecapFact(_("The toss"), name if recap.coins else side_word(_, name), count))
    if luck := recap.luck:
        figures = {"extra": _signed(luck.extra_wins, 1), "usual": percent(luck.usual, 0)}
        facts.append(RecapFact(_("Luck"), "", _("{extra} wins on the usual {usual}", **figures)))
    return facts


def _rarity(_: Language, luck: Luck) -> str:
    good = N_("Going by the other games ({usual}), doing this well is {chance} likely.")
    bad = N_("Going by the other games ({usual}), doing this badly is {chance} likely.")
    figures = {"usual": percent(luck.usual, 0), "chance": percent(luck.chance, 0)}
    return _(good if luck.extra_wins >= 0 else bad, **figures)


def _signed(number: float, decimals: int) -> str:
    return f"{number:+z,.{decimals}f}".replace("-", "−")
