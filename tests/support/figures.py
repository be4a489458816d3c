"""Figure specs as a command would fill them in, for testing the drawing by itself."""

from commands.wording.numbers import percent
from core.plots import specs
from core.stats.beta import Beta
from core.stats.forecast import forecast_series, forecast_wins
from core.stats.guessing import best_guess
from core.stats.intervals import central_interval

JAPANESE = {
    "95% sure: −23 to +39 points": "95%の確からしさ: −23〜+39ポイント",
    "that A is better": "Aの方が強い確率",
    "true win rate": "真の勝率",
    "same MAP": "MAPは同じ",
    "overall": "全体",
    "raw rate": "実際の勝率",
    "how often you guess a win, q": "勝ちと予想する割合 q",
    "best": "最善",
    "your q": "あなたのq",
    "Bayes error": "ベイズ誤り率",
    "wins": "勝ち数",
    "range": "範囲",
    "most likely": "最も多い",
    "final score": "最終スコア",
    "lose the series": "シリーズ敗退",
    "take the series": "シリーズ勝利",
}


class Figures:
    def __init__(self, language="en"):
        self._ = JAPANESE.__getitem__ if language == "ja" else str
        subtitle, caption = self._("95% sure: −23 to +39 points"), self._("that A is better")
        self._header = specs.Header("藤井 Fujii", "168–32", subtitle, "56.8%", caption)

    def overlay(self, first, second, beta=2, names=("A", "B")):
        def curve(name, tally):
            belief = Beta(tally[0] + beta, tally[1] + beta)
            text = "{:,}–{:,}".format(*tally)
            return specs.Curve(name, text, belief, central_interval(belief, 0.95))

        curves = tuple(map(curve, names, (first, second)))
        return specs.OverlaySpec(self._header, self._("true win rate"), curves, self._("same MAP"))

    def intervals(self, records, reference=None, raw=False):
        def row(name, wins, losses):
            belief = Beta(wins + 2, losses + 2)
            return specs.IntervalRow(
                name,
                belief.mean,
                central_interval(belief, 0.95),
                percent(belief.mean),
                note=f"{wins:,}–{losses:,}",
                emphasised=name == records[0][0],
                raw=wins / (wins + losses) if raw else None,
            )

        return specs.IntervalsSpec(
            self._header,
            self._("true win rate"),
            tuple(row(*record) for record in records),
            reference and specs.Marker(reference, f"{self._('overall')} {percent(reference)}"),
            self._("raw rate") if raw else "",
        )

    def accuracy(self, rate, q=None):
        guess = best_guess(rate)
        return specs.AccuracySpec(
            self._header,
            self._("how often you guess a win, q"),
            guess.chance,
            specs.Marker(guess.chance >= 0.5, f"{self._('best')} {percent(guess.accuracy)}"),
            specs.Marker(guess.chance, "q = p 58.0%"),
            None if q is None else specs.Marker(q, f"{self._('your q')} 50.0%"),
            guess.bayes_error,
            f"{self._('Bayes error')} {percent(guess.bayes_error)}",
        )

    def wins(self, rate, games):
        ahead = forecast_wins(rate, games)
        peak = ahead.most_likely[0]
        return specs.WinsSpec(
            self._header,
            self._("wins"),
            ahead.chances,
            ahead.fewest,
            ahead.most,
            f"{self._('range')} {ahead.fewest:,}–{ahead.most:,}: {percent(ahead.range_chance)}",
            specs.Marker(peak, f"{self._('most likely')} {peak:,}"),
        )

    def series(self, *arguments):
        series = forecast_series(*arguments)
        return specs.SeriesSpec(
            self._header,
            self._("final score"),
            tuple(
                specs.ScoreBar(f"{end.wins}–{end.losses}", end.chance, percent(end.chance), end.won)
                for end in series.finals
            ),
            f"{self._('lose the series')} {percent(1 - series.win)}",
            f"{self._('take the series')} {percent(series.win)}",
        )
