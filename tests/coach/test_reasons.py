from collections import Counter
from random import Random

import pytest

from klopfes import Deal, Rules
from klopfes.coach.reasons import reason
from klopfes.coach.threats import heads_trick, threats
from klopfes.rules.tricks import best_play
from klopfes.strategy import Appraisal
from tests.rules.playing import played

TWO_IN = "knock knock pass pass"


def told(view, action):
    [action] = [legal for legal in view.legal if legal == action]
    return str(reason(view, Appraisal(action, 0.0, 0.0, scores=0.8, pays=0.2, tricks=1.5)))


def why(action, *cards, **table):
    deal = played(*cards, **table)
    return told(deal.view(deal.to_act), action)


def test_a_knock_is_explained_by_its_odds_and_its_penalty():
    assert why("knock", ["Qh 9c 8d"], "9h", pot=30, penalty_cap=12) == (
        "2 trumps could beat Q♥. "
        "It takes a trick or the whole pot about 4 times in 5; otherwise it costs 12 counters."
    )


def test_the_king_is_not_safe_under_a_turned_up_ace_unless_the_seven_is_held_too():
    assert "1 trump could beat K♥" in why("knock", ["Kh 9c 8d"], "Ah")
    assert "exchanged for A♥. A♥ is sure of a trick" in why("knock", ["Kh 7h 8d"], "Ah")


@pytest.mark.parametrize(
    ("hand", "action", "words"),
    [
        ("7h 7c 7d", "exchange", "breaks up a Berlin"),
        ("7h 7c 7d", "keep", "These cards are a Berlin"),
        ("7h Qc Qd", "exchange", "makes a Berlin"),
        ("7h Jc Qd", "exchange", "makes the Mistigri. That wins the whole pot for certain."),
        ("7h 9c Kd", "exchange", "Q♥ is a higher trump"),
        ("7h 9c Kd", "keep", "the lowest trump"),
    ],
)
def test_the_seven_is_explained_by_what_it_makes_or_breaks(hand, action, words):
    assert words in why(action, [hand, "As Ks 9d"], "Qh", TWO_IN)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("Ah", "It wins this trick for certain. It draws trumps"),
        ("As", "Only a trump can beat it. It keeps the trump A♥ for later."),
        ("Qc", "2 higher cards of its suit could beat it."),
    ],
)
def test_a_lead_is_explained_by_what_can_beat_it(card, words):
    assert words in why(card, ["Ah As Qc", "Ks 9s 9d"], "9h", TWO_IN)


def test_the_last_to_play_knows_what_wins():
    cards = ["Js 8c 9d", "8s Qs As"], "9h", f"{TWO_IN} Js"
    assert "It cannot win this trick. It keeps the higher A♠" in why("8s", *cards)
    assert "It wins this trick for certain. It keeps the higher A♠" in why("Qs", *cards)


def test_a_card_is_not_praised_for_saving_its_equal():
    reason = why("Ks", ["Js 8c 9d", "7d Ks As"], "9h", f"{TWO_IN} Js")
    assert "No card that is out lies between it and A♠" in reason


def test_a_rival_who_neither_followed_nor_trumped_threatens_neither_suit():
    reason = why("8s", ["As 8s 9c", "Kd 9d Tc"], "9h", f"{TWO_IN} As 9d")
    assert "It wins this trick for certain." in reason


def test_whatever_is_called_certain_comes_true():
    rng, seen = Random(1), Counter()
    for number in range(900):
        deal = Deal.shuffled(4 + number % 3, rng, rules=Rules(must_head=number % 2 == 0))
        claims = []
        while deal.to_act is not None:
            view = deal.view(deal.to_act)
            action = rng.choice(view.legal)
            claims.append((view, action, told(view, action)))
            deal.apply(action)
        result, tricks = deal.result, deal.view(None).tricks
        for view, action, words in claims:
            if "sure of a trick" in words and result.outcome == "tricks":
                seen["sure"] += 1
                assert result.tricks[view.seat] or "keep" in deal.actions
            if "whole pot for certain" in words:
                seen["pot"] += 1
                assert result.won[view.seat] == view.pot or "7" + view.trumps in view.hand
            if view.phase == "tricks":
                trick = tricks[len(view.tricks)]
                won, best = trick.winner == view.seat, best_play(trick.plays, view.trumps).card
                seen["wins"] += "wins this trick" in words
                assert won or "wins this trick" not in words
                assert not won or "cannot win" not in words
                assert won or "Only a trump" not in words or best.suit is view.trumps
                assert won or not heads_trick(view, action) or best in threats(view, action)
    assert min(seen[claim] for claim in ("sure", "pot", "wins")) > 15
