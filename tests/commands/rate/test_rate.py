"""Figures are the worked ones in docs/maths.md, or simple fractions."""

import pytest


def test_it_leads_with_the_next_game_and_the_interval(terminal):
    headline, summary, *detail = terminal.text("rate", 28, 0).splitlines()
    assert headline == "93.8% to win the next game"
    assert "83.3% to 99.2%" in summary
    detail = "\n".join(detail)
    for reading in ["MLE: 100%", "MAP: 96.7%", "50%: >99.9%", "β = 1: 96.7%", "β = 10: 79.2%"]:
        assert reading in detail
    assert "flatters" in detail


def test_a_short_record_cannot_tell_yet(terminal):
    assert "Can't tell yet" in terminal.text("rate", 3, 1)
    assert "Can't tell yet" not in terminal.text("rate", 199, 99)


def test_a_huge_record_gets_the_decimals_that_it_needs(terminal):
    # The standard deviation is 0.5/√(2×10⁷), so the 95% interval is 50% ± 0.022%.
    assert "49.98% to 50.02%" in terminal.text("rate", 10_000_000, 10_000_000)
    assert terminal.text("rate", 10_000_000, 0).startswith("99.99998% to win")


@pytest.mark.parametrize(
    ("words", "formulas"),
    [
        ((28, 0), ["= 29/30 = 96.7%", "= 1/155", "= 930 θ²⁹(1−θ)\n", "= 6 θ(1−θ)\n"]),
        ((28, 0, 10), ["= 37/46 = 80.4%"]),
        ((0, 0, 1), ["MLE = 0/0", "MAP is undefined", "= 1\n"]),
        ((0, 0, 0.5), ["= 0.3183 θ^(−0.5) (1−θ)^(−0.5)\n"]),  # 1/π
        ((28, 0, 0.5), ["MAP = 100%, as the curve is highest at that edge"]),
        ((10_000_000, 10_000_000, 1), ["≈ 5.000e-8"]),  # a flat prior gives 1/(n+1)
    ],
)
def test_working(terminal, words, formulas):
    text = terminal.text("rate", *words, "--working")
    for formula in formulas:
        assert formula in text


def test_draws_are_left_out_and_mentioned(terminal):
    assert terminal.json("rate", "--record", "28-3-2")["mean"] == 30 / 35
    assert "2 draws are left out" in terminal.text("rate", "--record", "28-3-2")


def test_a_two_piece_region_has_no_single_interval(terminal):
    output = terminal.json("rate", 0, 0, 0.5, "--interval", "hdi")
    assert (output["interval"], len(output["intervals"])) == (None, 2)


def test_counts_and_a_record_together_are_refused(terminal):
    assert "--record" in terminal.refusal("rate", 3, 1, "--record", "28-0")


def test_with_no_record_it_uses_the_default_or_says_how_to_start(terminal):
    assert "shoritsu record add --result win" in terminal.refusal("rate")
    terminal.json("record", "add", "LL", "chess")
    assert "“chess”" in terminal.refusal("rate")
    terminal.json("record", "add", "WWL")
    assert terminal.json("rate")["mean"] == 4 / 7
    assert terminal.json("rate", "--record", "Chess")["mean"] == 2 / 6


def test_an_unknown_name_lists_the_records(terminal):
    terminal.json("record", "add", "W", "chess")
    refusal = terminal.refusal("rate", "--record", "chss")
    assert "“chss”" in refusal
    assert "“chess”" in refusal


def test_a_record_goes_by_position_in_the_terminal(terminal):
    for words in (["177-223"], ["１７７勝２２３敗"], ["177-223", 2], [177, 223]):
        assert terminal.json("rate", *words)["mean"] == pytest.approx(179 / 404)
    assert "twice" in terminal.refusal("rate", "177-223", "--record", "1-0")
