"""Names for the map's rows and columns, its figures, and its verdict."""

from dataclasses import dataclass

from commands.kit import N_, Language
from commands.options.columns import field_word, value_text
from commands.wording.numbers import percent
from commands.wording.phrases import shortened
from core.analysis.matchups import Margin, MatchupTable
from core.analysis.openings import FAMILY_NAMES
from core.games.details import Field
from core.games.model import EARLIER, LATER
from core.limits import MAX_DETAIL_LENGTH
from core.stats.matchups import Rate

_SURE, _LIKELY = 0.95, 0.75
_LONGEST_NAME = 24
# Values that an import or a split made up, so they are ours to translate.
_OUR_WORDS: dict[tuple[str | None, str], str] = {
    (Field.SIDE, "white"): N_("White"),
    (Field.SIDE, "black"): N_("Black"),
    (Field.HALF, EARLIER): N_("Earlier half"),
    (Field.HALF, LATER): N_("Later half"),
}


def whole_percent(share: float) -> str:
    """These come from a few thousand draws, which say nothing finer than >99%."""
    return percent(share if 0.005 < share < 0.995 else round(share), 0)


@dataclass(frozen=True)
class Wording:
    language: Language
    table: MatchupTable

    def key(self, margin: Margin, axis: str | None) -> str:
        """The whole name, as it is stored."""
        _ = self.language
        if margin.level is None:
            return _("(others)") if axis else _("(all)")
        return value_text(_, margin.level, MAX_DETAIL_LENGTH)

    def row(self, margin: Margin) -> str:
        return self._name(margin, self.table.axes.rows)

    def column(self, margin: Margin) -> str:
        return self._name(margin, self.table.axes.columns)

    def against(self, margin: Margin) -> str:
        name = self.column(margin)
        versus = self.table.axes.columns_are_opponents and margin.level is not None
        return self.language("vs {name}", name=name) if versus else name

    def share(self, margin: Margin) -> str:
        return percent(margin.share, 0, exact=True)

    def span(self, rate: Rate) -> str:
        low, high = map(whole_percent, rate.interval)
        return self.language("{low} to {high}", low=low, high=high)

    def rate(self, rate: Rate) -> str:
        return self.language("{rate} ({span})", rate=whole_percent(rate.mean), span=self.span(rate))

    def detail(self, name: str) -> str:
        return shortened(field_word(self.language, name), _LONGEST_NAME)

    @property
    def axes(self) -> str:
        return " × ".join(map(self.detail, self.table.axes.names))

    @property
    def lead(self) -> Margin:
        """What the headline is about: the best pick, or with no choice the worst matchup."""
        picks, threats = self.table.picks, self.table.threats
        return (picks if len(picks) > 1 else threats if len(threats) > 1 else self.table.rows)[0]

    @property
    def headline(self) -> str:
        _ = self.language
        table = self.table
        if len(table.picks) > 1:
            name, chance = self.row(self.lead), self.lead.chance or 0
            if chance < _LIKELY:
                return _("Can't tell yet: {name} leads", name=name)
            if chance < _SURE:
                return _("{name} is probably your best", name=name)
            if table.axes.rows_are_brought:
                return _("Bring {name}", name=name)
            return _("{name} is your best", name=name)
        if self.weakest_is_clear:
            return self.weakest
        if len(table.threats) > 1:
            return _("Can't tell yet: {name} looks worst", name=self.column(self.lead))
        return _("Only one matchup so far")

    @property
    def weakest(self) -> str:
        _ = self.language
        worst = self.table.threats[0]
        if (worst.chance or 0) < _SURE:
            return _("Probably weakest: {name}", name=self.against(worst))
        return _("Weakest: {name}", name=self.against(worst))

    @property
    def weakest_is_clear(self) -> bool:
        threats = self.table.threats
        return len(threats) > 1 and (threats[0].chance or 0) >= _LIKELY

    def _name(self, margin: Margin, axis: str | None) -> str:
        key = self.key(margin, axis)
        ours = key if key in FAMILY_NAMES else _OUR_WORDS.get((axis, key))
        return shortened(self.language(ours) if ours else key, _LONGEST_NAME)
