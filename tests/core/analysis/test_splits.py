from tests.benchmarks import verdicts


def test_decks_used_in_turn_are_put_down_to_time_and_shuffled_ones_are_not():
    standouts, unqualified = verdicts.standouts(verdicts.IMPROVING, verdicts.IN_TURN, 60)
    assert unqualified < 0.1 < 0.7 < standouts
    one_better = 0.5 + 0.25 * (verdicts.SHUFFLED == 0)
    assert min(verdicts.standouts(one_better, verdicts.SHUFFLED, 20)) > 0.8
