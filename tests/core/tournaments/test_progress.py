import random
from dataclasses import replace

import pytest

from core.games.cups import CountedMatch, Cup, Entrant, Ruling, RulingKind
from core.models import Result
from core.parsing.names import NO_NAMESAKES
from core.tournaments.model import Played
from core.tournaments.progress import Progress, unplayed
from core.tournaments.schedule import Schedule


@pytest.mark.parametrize("first_to", [None, 2])
@pytest.mark.parametrize("kind", ["knockout", "round_robin", "double_round_robin"])
def test_it_agrees_with_laying_the_fixtures_out_after_every_game(kind, first_to):
    for seed in range(8):
        luck, names = random.Random(seed), "abcde"
        rules, entrants = (kind, (1, 0.5, 0), first_to, ()), [Entrant((one,)) for one in names]
        cup = Cup(1, None, rules, entrants, 0, [], None)
        expected, matches, leaves_at = unplayed(cup), [], luck.randrange(1, 60)
        for number in range(1, 50):
            played = Played(*luck.sample(range(5), 2), luck.choice([*Result]))
            teams = [[names[one].upper()] for one in played[:2]]
            matches.append(CountedMatch(number, number, number, teams, played.result))
            ready = [{*one.pair} for one in Schedule(expected).fixtures if one.is_ready]
            if {*played[:2]} in ready:
                expected = expected.plus(played)
            if number == leaves_at:
                cup.rulings.append(Ruling(RulingKind.WITHDRAWAL, 2, 2, after=number))
                expected = replace(expected, withdrawn=(2,))
        assert Progress(cup, matches, NO_NAMESAKES).tournament == expected
        assert not Schedule(expected).unused
