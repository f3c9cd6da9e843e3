from fractions import Fraction

import pytest

from klopfes.rules.settling import shares
from tests.rules.playing import played

# Seat 0 takes two tricks and seat 1 the third. Seats 2 and 3 take none, and seat 4 passes.
HANDS = ["As Ks 7h", "8s 9s Ah", "7c 8c 9d", "Tc Qc Td"]
ACTIONS = "knock knock knock knock pass  As 8s 7c Tc  Ks 9s 8c Qc  7h Ah 9d Td"


def settled(**agreed):
    return played(HANDS, "7s", ACTIONS, players=5, **agreed).result


def test_each_trick_earns_a_third_of_the_pot():
    result = settled(pot=12)
    assert (result.outcome, result.tricks) == ("tricks", (2, 1, 0, 0, 0))
    assert result.won == (8, 4, 0, 0, 0)


def test_each_player_who_was_in_and_took_no_trick_pays_what_the_pot_held():
    result = settled(pot=12)
    assert (result.paid, result.pot_after) == ((0, 0, 12, 12, 0), 24)


def test_the_pot_is_emptied_when_everyone_who_is_in_takes_a_trick():
    result = played(HANDS, "7s", "knock knock pass pass As 8s Ks 9s 7h Ah").result
    assert (result.paid, result.pot_after) == ((0, 0, 0, 0), 0)


@pytest.mark.parametrize(("cap", "paid"), [(9, 9), (12, 12), (15, 12)])
def test_no_penalty_exceeds_the_cap(cap, paid):
    result = settled(pot=12, penalty_cap=cap)
    assert (result.won, result.paid) == ((8, 4, 0, 0, 0), (0, 0, paid, paid, 0))


def test_amounts_are_exact_far_beyond_a_float():
    third = 10**40 + 1
    result = settled(pot=3 * third)
    assert (result.won, result.pot_after) == ((2 * third, third, 0, 0, 0), 6 * third)


def test_a_payoff_is_the_gain_plus_an_equal_share_of_the_pots_growth():
    share = Fraction(24 - 12, 5)
    assert settled(pot=12).payoffs == (8 + share, 4 + share, -12 + share, -12 + share, share)


@pytest.mark.parametrize(
    ("pot", "players", "last_dealer", "expected"),
    [
        (12, 4, 0, (3, 3, 3, 3)),
        (15, 4, 1, (4, 3, 4, 4)),
        (3, 6, 4, (1, 1, 0, 0, 0, 1)),
        (6, 5, 4, (2, 1, 1, 1, 1)),
        (0, 5, 2, (0, 0, 0, 0, 0)),
    ],
)
def test_odd_counters_go_one_each_from_the_last_dealers_left(pot, players, last_dealer, expected):
    assert shares(pot, players, last_dealer) == expected
