"""What a live card says, while it runs and when it ends."""

from dataclasses import dataclass, replace
from functools import cached_property

from commands.kit import Language
from commands.kit.reply import Fact, Line, Reply
from commands.live.standings import (
    best_guessers,
    standings_button,
    standings_data,
    standings_sections,
)
from commands.options.selecting import Chosen
from commands.wording.estimates import EstimateView, prior_note
from commands.wording.numbers import percent
from commands.wording.phrases import quoted, sequence_text, shortened, streak_text, tally_text
from core.live.cards import Link, Score, Scoreboard
from core.models import History, Tally
from core.plots.specs import Header
from core.stats.estimate import estimate
from core.stats.streaks import find_streaks

_GAMES_SHOWN = 10
_BAR_LENGTH = 10
_LONGEST_NAME = 18


@dataclass(frozen=True)
class ScoreView:
    language: Language
    score: Score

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
        first, second = (shortened(one, _LONGEST_NAME) for one in (self.player, opponent.name))
        return _("{first} vs {second}", first=first, second=second).strip()

    @property
    def label(self) -> str | None:
        parts = self.name, Chosen.of(self.language, self.score.card.setup.selection).label
        return " · ".join(filter(None, parts)) or None

    @cached_property
    def overall(self) -> EstimateView:
        score = self.score
        result = estimate(score.overall, score.card.setup.prior, draw_rule=score.draw_rule)
        return EstimateView(self.language, result, self.label)

    @property
    def session(self) -> str:
        return tally_text(self.language, Tally.of(self.score.session))

    @cached_property
    def series_win(self) -> float | None:
        return self.score.series_win

    @property
    def next_win(self) -> float:
        contest = self.score.contest
        return contest.game().win if contest else self.overall.estimate.mean

    @property
    def header(self) -> Header:
        """Its number is the chance in the next game, and its range is that of the overall rate."""
        _ = self.language
        view = self.overall
        if not self.score.contest:
            return view.header()
        header = view.header(_("true win rate: {region}", region=view.region))
        return replace(header, number=percent(self.next_win), caption=_("to win the next game"))

    @property
    def tallies(self) -> list[Line]:
        _ = self.language
        view = self.overall
        session = [self.session, sequence_text(_, self.score.session, _GAMES_SHOWN)]
        return [
            Fact(_("{level} interval", level=view.level), view.region),
            Fact(_("Overall"), view.tally),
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
        if score.session and not score.contest:
            lines.insert(1, Fact(_("Last game's effect"), self.moved_from(score.before_last_game)))
        return lines

    @property
    def notes(self) -> list[str]:
        _ = self.language
        score = self.score
        notes = [prior_note(_, score.card.setup.prior), *self.overall.notes]
        if opponent := score.card.setup.opponent:
            notes.append(_("The chances allow for the opponent, and for this session's games."))
            if side := opponent.side_after(score.session):
                notes.append(_("Sides alternate. Next: {side}.", side=side))
        if score.record and score.card.link is Link.SAVES:
            notes.append(_("Results are saved to {name}.", name=quoted(_, score.record.name)))
        elif score.record:
            notes.append(_("Results are not saved, as the host may not change that record."))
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
        """While a series is open, its chance leads."""
        _ = self.language
        series = self.score.series
        if self.series_win is None or self.score.card.setup.first_to in (
            series.wins,
            series.losses,
        ):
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
        if self.headline == self.next_game:
            streak = self.score.streak
            running = [Fact(_("Current streak"), streak_text(_, streak))] if streak.length else []
            return self._series() or [*running]
        standing = Fact(
            _("First to {first_to:,}", first_to=first_to), tally_text(_, self.score.series)
        )
        return [standing, Fact(_("Next game"), self.header.number)]

    @property
    def data(self) -> dict[str, object]:
        return self.overall.data | {
            "session": vars(Tally.of(self.score.session)),
            "current_streak": self.score.streak.signed_length,
            "next_win": self.next_win,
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
        else:
            outlook = _("{chance} to take the series", chance=percent(self.series_win))
        term = _("First to {first_to:,}", first_to=first_to)
        return [Fact(term, f"{tally_text(_, series)} · {outlook}")]


def running_reply(_: Language, board: Scoreboard) -> Reply:
    view = ScoreView(_, board.score)
    score, leaders = board.score, best_guessers(_, board)
    session = [view.session, sequence_text(_, score.session, _GAMES_SHOWN)]
    return Reply(
        label=view.label,
        headline=view.headline,
        lines=[
            *view.outlook,
            Fact(_("Overall"), f"{view.overall.tally} ({view.overall.region})"),
            Fact(_("This session"), " · ".join(filter(None, session))),
            *_guessing(_, board),
            *leaders,
        ],
        notes=[*view.warnings, *view.feed],
        details=[*view.lines, *standings_sections(_, board), *view.notes],
        picture=view.overall.picture(view.header),
        data=_data(view, board),
        language=_,
    )


def summary_reply(_: Language, board: Scoreboard) -> Reply:
    score, view = board.score, ScoreView(_, board.score)
    lines, picture = view.tallies, view.overall.picture(view.header)
    next_game = view.header.number if score.contest else view.moved_from(score.before)
    lines.insert(0, Fact(_("Next game"), next_game))
    if (longest := find_streaks(score.session, score.draw_rule).longest_winning).length > 1:
        lines.append(Fact(_("Longest winning streak"), streak_text(_, longest)))
    if score.session:
        picture = view.overall.trend(History(score.before, score.session), view.header)
    return Reply(
        label=view.label,
        headline=_("Ended at {tally} this session", tally=view.session),
        lines=[*lines, *best_guessers(_, board)],
        details=[*standings_sections(_, board), *view.notes],
        picture=picture,
        buttons=[standings_button(_, score.card)] if board.standings.guessers else [],
        data=_data(view, board),
        language=_,
    )


def _guessing(_: Language, board: Scoreboard) -> list[Line]:
    split, number = board.split, board.score.next_number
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
        Fact(term, f"{split.games:,}"),
        _("Win {wins:,} {bar} {losses:,} Loss", bar=bar, **vars(split)),
    ]


def _data(view: ScoreView, board: Scoreboard) -> dict[str, object]:
    guesses = {"win": board.split.wins, "loss": board.split.losses}
    return view.data | {"guesses": guesses} | standings_data(board)
