"""What a live card says, while it runs and when it ends."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from commands.kit import Language
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.live.standings import (
    best_guessers,
    standings_button,
    standings_data,
    standings_sections,
)
from commands.options.selecting import Chosen
from commands.wording.estimates import EstimateView, prior_note
from commands.wording.forecasts import (
    LONGEST_NAME,
    basis_note,
    doubt_lines,
    elo_picture,
    game_text,
    knows_neither,
    score_notes,
    series_term,
    sure_text,
)
from commands.wording.numbers import percent
from commands.wording.phrases import quoted, sequence_text, shortened, streak_text, tally_text
from core.live.cards import CardScore, Link, Scoreboard
from core.models import History, Tally
from core.plots.specs import Header
from core.ratings.contest import Chances
from core.ratings.results import RATING_PER_LOG_ODDS
from core.stats.beta import Beta
from core.stats.streaks import find_streaks

_GAMES_SHOWN = 10
_BAR_LENGTH = 10


@dataclass(frozen=True)
class ScoreView:
    language: Language
    score: CardScore

    @classmethod
    def of(cls, language: Language, score: CardScore) -> Self:
        return cls(language.for_game(score.is_shogi), score)

    @property
    def player(self) -> str:
        record = self.score.record
        return self.score.card.setup.name or (record.name if record else "")

    @property
    def name(self) -> str:
        _ = self.language
        opponent = self.score.card.setup.opponent
        if opponent is None:
            return self.player
        first, second = (shortened(one, LONGEST_NAME) for one in (self.player, opponent.name))
        return _("{first} vs {second}", first=first, second=second).strip()

    @property
    def label(self) -> str | None:
        parts = self.name, Chosen.of(self.language, self.score.card.setup.selection).label
        return " · ".join(filter(None, parts)) or None

    @cached_property
    def overall(self) -> EstimateView:
        return EstimateView(self.language, self.score.estimate(self.score.draw_rule), self.label)

    @property
    def session(self) -> str:
        return tally_text(self.language, Tally.of(self.score.session))

    @property
    def series_win(self) -> float | None:
        return self.score.series_win

    @cached_property
    def game(self) -> Chances | None:
        return self.score.contest.game() if self.score.contest else None

    @property
    def belief(self) -> Beta | None:
        """About the chance in the next game. None for two ratings, which are taken as exact."""
        contest = self.score.contest
        return contest.as_beta() if contest else self.overall.estimate.next_game

    @property
    def picture(self) -> Picture:
        if self.score.contest is None:
            return self.overall.picture(self.header)
        if belief := self.belief:
            return self.overall.picture_of_the_next_game(belief, self.header)
        lead = RATING_PER_LOG_ODDS * self.score.contest.gaps[0]
        return elo_picture(self.language, self.header, lead, self.header.number)

    @property
    def header(self) -> Header:
        """Its number and its range are both of the chance in the next game."""
        _ = self.language
        if self.game is None:
            return self.overall.header()
        if self.has_no_basis:
            return Header(self.label, "", "", "–", _("can't tell yet"))
        sure = sure_text(_, self.game.interval)
        return Header(self.label, "", sure, percent(self.game.win), _("to win the next game"))

    @property
    def overall_fact(self) -> Fact:
        _ = self.language
        view = self.overall
        if not self.score.overall.games:
            return Fact(_("Overall"), view.tally)
        if view.estimate.form:
            rate = _("{rate} all-time win rate", rate=view.mean)
        elif self.game or view.estimate.unsaved.games:
            rate = _("true win rate: {region}", region=view.region)
        else:
            rate = view.region
        return Fact(_("Overall"), _("{text} ({aside})", text=view.tally, aside=rate))

    @property
    def doubts(self) -> list[str]:
        _ = self.language
        if opponent := self.score.card.setup.opponent:
            return doubt_lines(_, opponent.doubts, [self.player or _("Player"), opponent.name])
        return []

    @property
    def basis(self) -> list[str]:
        """What the chances rest on, if that is more than the overall tally."""
        opponent = self.score.card.setup.opponent
        if opponent and opponent.basis and not opponent.doubts:
            return [basis_note(self.language, opponent.basis)]
        return []

    @property
    def rests_on_the_tally(self) -> bool:
        return self.belief == self.overall.estimate.posterior

    @property
    def began_with_no_basis(self) -> bool:
        opponent, unsaved = self.score.card.setup.opponent, self.score.card.setup.unsaved
        return bool(opponent and knows_neither(opponent.doubts) and not unsaved.games)

    @property
    def has_no_basis(self) -> bool:
        return self.began_with_no_basis and not self.score.session

    @property
    def tallies(self) -> list[Line]:
        _ = self.language
        session = [self.session, sequence_text(_, self.score.session, _GAMES_SHOWN)]
        return [
            *filter(None, [self.header.subtitle]),
            self.overall_fact,
            Fact(_("This session"), " · ".join(filter(None, session))),
            *self._series(),
        ]

    @property
    def lines(self) -> list[Line]:
        _ = self.language
        score = self.score
        lines = self.tallies
        if score.streak.length:
            lines.insert(3, Fact(_("Current streak"), streak_text(_, score.streak)))
        if score.session and self.rests_on_the_tally:
            lines.insert(1, Fact(_("Last game's effect"), self.moved_from(score.before_last_game)))
        return lines

    @property
    def notes(self) -> list[str]:
        _ = self.language
        score = self.score
        notes = [prior_note(_, score.card.setup.prior), *self.overall.notes]
        notes += score_notes(_, score.card.setup.series_start, score.card.setup.unsaved)
        if opponent := score.card.setup.opponent:
            notes.append(_("The chances allow for the opponent, and for this session's games."))
            if side := opponent.side_after(score.session):
                notes.append(_("Sides alternate. Next: {side}.", side=side))
        if score.record and score.card.link is Link.SAVES:
            notes.append(_("Results are saved to {name}.", name=quoted(_, score.record.name)))
        elif score.record:
            notes.append(_("Results are not saved to {name}.", name=quoted(_, score.record.name)))
        return notes

    @property
    def warnings(self) -> list[str]:
        _ = self.language
        lost = _("Its record was deleted or unshared, so only this session counts.")
        return [lost] if self.score.lost_its_record else []

    @property
    def feed(self) -> list[str]:
        """Whether the host needs to press Win and Loss."""
        _ = self.language
        account = self.score.account
        if not (account and account.site.is_live):
            return []
        site = account.site.label
        if account.fault:
            return [_("Games are not coming in from {site} just now. Score by hand.", site=site)]
        return [_("Games on {site} are scored by themselves.", site=site)]

    @property
    def headline(self) -> str:
        """A series' chance leads, and then its outcome."""
        _ = self.language
        if self.score.is_decided:
            return _("Won the series") if self.series_win else _("Lost the series")
        if self.has_no_basis:
            return _("Can't tell yet who will win")
        if self.series_win is None:
            return self.next_game
        return _("{chance} to take the series", chance=percent(self.series_win))

    @property
    def next_game(self) -> str:
        _ = self.language
        if self.score.contest:
            return _("{chance} to win the next game", chance=self.header.number)
        return self.overall.headline

    @property
    def outlook(self) -> list[Line]:
        _ = self.language
        first_to = self.score.card.setup.first_to
        if self.score.is_decided or first_to is None:
            streak = self.score.streak
            running = [Fact(_("Current streak"), streak_text(_, streak))] if streak.length else []
            return self._series() or [*running]
        standing = Fact(series_term(_, first_to), tally_text(_, self.score.series))
        chance = game_text(_, self.game) if self.game else self.header.number
        return [standing] if self.has_no_basis else [standing, Fact(_("Next game"), chance)]

    @property
    def data(self) -> dict[str, object]:
        return self.overall.data | {
            "session": vars(Tally.of(self.score.session)),
            "current_streak": self.score.streak.signed_length,
            "next_win": self.score.next_win,
            "series_win": self.series_win,
        }

    def moved_from(self, earlier: Tally) -> str:
        view = self.overall
        before = view.at(earlier).estimate.mean
        arrow = "→" if before == view.estimate.mean else "↗" if before < view.estimate.mean else "↘"
        return f"{view.percent(before)} {arrow}\ufe0e {view.next_win}"  # as text, not an emoji

    def _series(self) -> list[Line]:
        _ = self.language
        first_to, series = self.score.card.setup.first_to, self.score.series
        if first_to is None or self.series_win is None:
            return []
        if series.wins == first_to:
            outlook = _("won")
        elif series.losses == first_to:
            outlook = _("lost")
        elif self.has_no_basis:
            outlook = _("can't tell yet")
        else:
            outlook = _("{chance} to take the series", chance=percent(self.series_win))
        return [Fact(series_term(_, first_to), f"{tally_text(_, series)} · {outlook}")]


def running_reply(_: Language, board: Scoreboard) -> Reply:
    view = ScoreView.of(_, board.score)
    _, score, leaders = view.language, board.score, best_guessers(_, board)
    session = [view.session, sequence_text(_, score.session, _GAMES_SHOWN)]
    return Reply(
        label=view.label,
        headline=view.headline,
        lines=[
            *view.doubts,
            *view.outlook,
            view.overall_fact,
            Fact(_("This session"), " · ".join(filter(None, session))),
            *([] if score.is_decided else _guessing(_, board)),
            *leaders,
        ],
        notes=[*view.basis, *view.warnings, *view.feed],
        details=[*view.lines, *standings_sections(_, board), *view.notes],
        picture=view.picture,
        data=_data(view, board),
        language=_,
    )


def summary_reply(_: Language, board: Scoreboard) -> Reply:
    view = ScoreView.of(_, board.score)
    _, score = view.language, board.score
    lines, picture = view.tallies, view.picture
    next_game = view.moved_from(score.before) if view.rests_on_the_tally else view.header.number
    lines.insert(0, Fact(_("Next game"), next_game))
    if (longest := find_streaks(score.session, score.draw_rule).longest_winning).length > 1:
        lines.append(Fact(_("Longest winning streak"), streak_text(_, longest)))
    if score.session and view.rests_on_the_tally:
        picture = view.overall.trend(History(score.before, score.session), view.header)
    return Reply(
        label=view.label,
        headline=_("Ended at {tally} this session", tally=view.session),
        lines=[*lines, *view.doubts, *best_guessers(_, board)],
        notes=view.basis,
        details=[*standings_sections(_, board, named=False), *view.notes],
        picture=picture,
        buttons=[standings_button(_, score.card)] if board.standings.guessers else [],
        data=_data(view, board),
        language=_,
    )


def _guessing(_: Language, board: Scoreboard) -> list[Line]:
    split, number = board.split, board.score.card.setup.series_start.games + board.score.next_number
    term = (
        _("Guesses on game {number:,} (locked)", number=number)
        if board.score.card.locked
        else _("Guesses on game {number:,}", number=number)
    )
    if not split.games:
        return [Fact(term, _("None yet."))]
    filled = round(_BAR_LENGTH * split.wins / split.games)
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    return [
        Fact(term, _("{voters:,}", voters=split.games)),
        _("Win {wins:,} {bar} {losses:,} Loss", bar=bar, **vars(split)),
    ]


def _data(view: ScoreView, board: Scoreboard) -> dict[str, object]:
    guesses = {"win": board.split.wins, "loss": board.split.losses}
    return view.data | {"guesses": guesses} | standings_data(board)
