from collections import Counter
from itertools import combinations

import pytest

from klopfes.rules.announcements import combination
from klopfes.rules.cards import PACK, Hand
from klopfes.rules.notation import read_cards
from tests.rules.playing import played


@pytest.mark.parametrize(
    ("hand", "kind"),
    [
        ("8c 8d 8s", "berlin"),
        ("Jd Jh Js", "berlin"),
        ("Jc 7d 7h", "mistigri"),
        ("Ac Jc Ah", "mistigri"),
        ("Jc Jd Jh", "mistigri"),
        ("Jc Jd Ah", None),
        ("Jd 7d 7h", None),
        ("Ah Kh Qh", None),
    ],
)
def test_a_berlin_is_three_of_a_rank_and_a_mistigri_the_jack_of_clubs_with_a_pair(hand, kind):
    assert combination(read_cards(hand)) == kind


def test_of_all_hands_45_are_mistigris_and_29_are_berlins():
    kinds = Counter(combination(Hand(hand)) for hand in combinations(PACK, 3))
    assert kinds == {"mistigri": 45, "berlin": 29, None: 4960 - 45 - 29}


def test_an_announcement_is_kept_quiet_until_all_have_declared():
    deal = played(["8c 8d 8h", "As Ks Qs"], "9s", "knock knock pass")
    assert (deal.view(1).announcements, deal.result) == ((), None)
    deal.apply("pass")
    assert deal.view(1).announcements == ((0, "berlin", ("8c", "8d", "8h")),)


def test_an_announcement_takes_the_pot_and_the_others_who_are_in_pay_as_much():
    deal = played(["As Ks Qs", "8c 8d 8h", "Ah Kh Qh"], "9s", "knock knock knock pass", pot=9)
    result = deal.result
    assert (result.outcome, result.tricks) == ("berlin", (0, 0, 0, 0))
    assert (result.won, result.paid, result.pot_after) == ((0, 9, 0, 0), (9, 0, 9, 0), 18)


def test_the_least_mistigri_beats_a_berlin_of_aces_which_is_shown_and_pays():
    deal = played(["Ac Ad Ah", "Jc 7d 7h"], "9s", "knock knock pass pass", pot=6)
    result = deal.result
    assert (result.outcome, result.won, result.paid) == ("mistigri", (0, 6, 0, 0), (6, 0, 0, 0))
    assert [shown.seat for shown in deal.view(3).announcements] == [0, 1]


@pytest.mark.parametrize(("low", "high"), ["9T", "TJ", "JQ", "QK", "KA"])
def test_of_two_berlins_the_higher_wins_wherever_it_sits(low, high):
    hands = [f"{rank}d {rank}h {rank}s" for rank in (low, high)]
    assert played(hands, "7c", "knock knock pass pass").result.won == (0, 6, 0, 0)
    assert played(hands[::-1], "7c", "knock knock pass pass").result.won == (6, 0, 0, 0)


@pytest.mark.parametrize("call", ["pass", "blind"])
def test_a_hand_that_was_laid_down_or_discarded_announces_nothing(call):
    hands = ["Jc 8d 8h", "As Ks Qs", "Ah Kh Qh"]
    deal = played(hands, "9s", f"{call} knock knock pass", blind="7c 9d Td")
    assert (deal.phase, deal.view(None).announcements) == ("tricks", ())


def test_a_berlin_found_in_the_blind_is_announced():
    deal = played(["As Ks Qs"], "9s", "knock blind pass pass", blind="8c 8d 8h")
    assert deal.result.won == (0, 6, 0, 0)


def test_an_exchange_can_make_an_announcement():
    hands = ["7s Qd Qh", "As Ks Js"]
    assert played(hands, "Qs", "knock knock pass pass exchange").result.outcome == "berlin"
    assert played(hands, "Qs", "knock knock pass pass keep").result is None


def test_an_exchange_can_break_an_announcement():
    hands = ["7s 7d Jc", "As Ks Js"]
    assert played(hands, "Qs", "knock knock pass pass keep").result.outcome == "mistigri"
    assert played(hands, "Qs", "knock knock pass pass exchange").result is None


def test_the_jack_of_clubs_can_be_had_by_exchange_to_beat_a_berlin():
    deal = played(["Ad Ah As", "7c 9d 9h"], "Jc", "knock knock pass pass exchange")
    assert (deal.result.outcome, deal.result.won) == ("mistigri", (0, 6, 0, 0))


def test_a_cap_limits_what_is_paid_to_an_announcement_but_not_what_it_wins():
    deal = played(["8c 8d 8h", "As Ks Qs"], "9s", "knock knock pass pass", pot=30, penalty_cap=9)
    assert (deal.result.won, deal.result.paid) == ((30, 0, 0, 0), (0, 9, 0, 0))
