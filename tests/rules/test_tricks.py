"""Spades are trumps throughout."""

from itertools import pairwise

import pytest

from klopfes import IllegalAction
from tests.rules.playing import legal, played

TWO_IN = "knock knock pass pass"
THREE_IN = "knock knock knock pass"


def test_the_first_player_to_the_dealers_left_who_is_in_leads_any_card():
    deal = played(["Ah Kd 8s", "Qh Qd 9s"], "7s", "pass pass knock knock", dealer=1)
    assert (deal.to_act, legal(deal)) == (0, {"Ah", "Kd", "8s"})


def test_play_goes_clockwise_past_those_who_passed():
    hands = ["Ah Kd 8s", "Qh Qd 9s", "Jh Jd Ts"]
    deal = played(hands, "7s", "knock pass knock pass Jh", dealer=1)
    assert deal.to_act == 0


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [
        pytest.param("7h Ah As", {"7h", "Ah"}, id="follow suit, high or low"),
        pytest.param("Ad 8s As", {"8s", "As"}, id="without the suit, trump"),
        pytest.param("Ad Kd 9c", {"Ad", "Kd", "9c"}, id="with neither, anything"),
        pytest.param("Jc 7h Ad", {"7h"}, id="the jack of clubs is not wild"),
        pytest.param("Jc 8s Ad", {"8s"}, id="the jack of clubs is no trump"),
    ],
)
def test_what_may_be_played_to_the_queen_of_hearts(hand, allowed):
    assert legal(played(["Qh 7c 8c", hand], "7s", f"{TWO_IN} Qh")) == allowed


def test_a_trump_must_be_played_even_under_a_higher_one():
    deal = played(["Qh 7c 8c", "As 7d 8d", "8s Ad Kd"], "7s", f"{THREE_IN} Qh As")
    assert legal(deal) == {"8s"}


def test_the_suit_led_must_be_followed_even_after_a_trump():
    deal = played(["Qh 7c 8c", "8s 7d 8d", "As 7h Kd"], "7s", f"{THREE_IN} Qh 8s")
    assert legal(deal) == {"7h"}


@pytest.mark.parametrize(("low", "high"), list(pairwise("789TJQKA")))
def test_cards_rank_from_the_seven_up_to_the_ace(low, high):
    hands = [f"{low}h 7c 8d", f"{high}h 9c Td"]
    assert played(hands, "7s", f"{TWO_IN} {low}h {high}h").to_act == 1
    assert played(hands[::-1], "7s", f"{TWO_IN} {high}h {low}h").to_act == 0


@pytest.mark.parametrize(
    ("hands", "winner"),
    [
        pytest.param(["Ah 7c 8c", "8s 7d 8d", "Kh 9c Tc"], 1, id="a low trump beats an ace"),
        pytest.param(["Ah 7c 8c", "8s 7d 8d", "9s 9c Tc"], 2, id="the higher trump"),
        pytest.param(["Ah 7c 8c", "9s 7d 8d", "8s 9c Tc"], 1, id="not the later trump"),
        pytest.param(["7h 9c 8c", "Ad 7d 8d", "Ac Kc Tc"], 0, id="another suit never wins"),
        pytest.param(["7h 9c 8c", "Jc 7d 8d", "Ad Kc Tc"], 0, id="nor does the jack of clubs"),
        pytest.param(["Jc 9h 8h", "Qc 7d 8d", "Tc Kh Th"], 1, id="which is an ordinary club"),
    ],
)
def test_the_winner_of_a_trick_leads_the_next(hands, winner):
    first_cards = " ".join(hand[:2] for hand in hands)
    deal = played(hands, "7s", f"{THREE_IN} {first_cards}")
    assert (deal.view(None).tricks[0].winner, deal.to_act) == (winner, winner)


@pytest.mark.parametrize(
    ("second", "third", "allowed"),
    [
        pytest.param("8h 7d 8d", "7h Kh Ah", {"Kh", "Ah"}, id="any card that beats it"),
        pytest.param("Ah 7d 8d", "7h Kh As", {"7h", "Kh"}, id="the best card, not the lead"),
        pytest.param("Ts 7d 8d", "7h Ah As", {"7h", "Ah"}, id="following comes first"),
        pytest.param("Ts 7d 8d", "9s Js Ad", {"Js"}, id="overtrump"),
        pytest.param("Ts 7d 8d", "9s 8s Ad", {"8s", "9s"}, id="else undertrump"),
        pytest.param("8h 7d 8d", "Ad Kd 9c", {"Ad", "Kd", "9c"}, id="nothing can win"),
    ],
)
def test_must_head_makes_it_a_duty_to_beat_the_trick(second, third, allowed):
    actions = f"{THREE_IN} Qh {second[:2]}"
    assert legal(played(["Qh 7c 8c", second, third], "7s", actions, must_head=True)) == allowed


def test_ducking_under_must_head_is_refused_with_the_card_to_beat():
    with pytest.raises(IllegalAction, match="Beat Q♥ with A♥") as refused:
        played(["Qh 7c 8c", "7h Ah As"], "7s", f"{TWO_IN} Qh 7h", must_head=True)
    assert refused.value.reason == "must_head"
