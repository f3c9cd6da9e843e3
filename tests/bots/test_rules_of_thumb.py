import random

import pytest

from klopfes import Deal, Rules, bots
from klopfes.rules.cards import PACK
from klopfes.rules.tricks import best_play


def choice(name, hands, turn_up, actions="", **table):
    """What the bot does next. Hands that are None, and the Blind, get the lowest spare cards."""
    taken = " ".join(filter(None, [*hands, turn_up])).split()
    spare = iter([card for card in PACK if card not in taken and card[0] != "7"])
    *hands, blind = [hand or " ".join(next(spare) for _ in range(3)) for hand in [*hands, None]]
    deal = Deal(hands=hands, blind=blind, turn_up=turn_up, **table)
    for action in actions.split():
        deal.apply(action)
    return bots.create(name).choose(deal.view(deal.to_act))


@pytest.mark.parametrize("name", ["easy", "steady"])
class TestBoth:
    def test_a_sure_trick_is_played_against_a_full_table(self, name):
        assert choice(name, [None] * 5 + ["As 8h 9d"], "Ts", "knock " * 5) == "knock"

    def test_a_berlin_is_played_however_low(self, name):
        assert choice(name, [None] * 3 + ["8c 8d 8h"], "Ts", "knock " * 3) == "knock"

    def test_the_dealer_takes_a_pot_that_nobody_wants(self, name):
        assert choice(name, [None] * 3 + ["7c 8d 9h"], "Ts", "pass " * 3) == "knock"

    def test_rubbish_is_thrown_in_once_the_blind_has_gone(self, name):
        assert choice(name, [None] * 3 + ["7c 8d 9h"], "Ts", "blind knock pass") == "pass"

    @pytest.mark.parametrize(
        ("hand", "call"), [("7s 7h 7d", "keep"), ("7s 7h Jc", "keep"), ("7s 7h Kd", "exchange")]
    )
    def test_the_seven_is_exchanged_unless_it_is_announced(self, name, hand, call):
        assert choice(name, [hand, None, None, None], "As", "knock knock pass pass") == call

    def test_the_last_player_wins_as_cheaply_as_it_can(self, name):
        hands = ["Th 8c 9c", "9h Qh Ah", None, None]
        assert choice(name, hands, "Ts", "knock knock pass pass Th") == "Qh"

    def test_a_lost_trick_gets_the_lowest_card(self, name):
        hands = ["Th 8c 9c", "Ad 8d Kc", None, None]
        assert choice(name, hands, "Ts", "knock knock pass pass Th") == "8d"

    def test_a_trick_that_can_be_headed_is_never_thrown(self, name):
        rng, bot, headed = random.Random(1), bots.create(name), 0
        for _ in range(400):
            deal = Deal.shuffled(players=rng.randint(4, 6), rng=rng)
            while deal.to_act is not None:
                view = deal.view(deal.to_act)
                action = bot.choose(view)
                if view.trick:
                    play = view.trick[0]._replace
                    heading = [
                        card
                        for card in view.legal
                        if best_play((*view.trick, play(card=card)), view.trumps).card == card
                    ]
                    assert action in (heading or view.legal)
                    headed += 0 < len(heading) < len(view.legal)
                deal.apply(action)
        assert headed > 10


def test_steady_takes_the_blind_against_one_rival_but_not_against_three():
    hands = [None] * 3 + ["7c 8d 9h"]
    assert choice("steady", hands, "Ts", "knock pass pass") == "blind"
    assert choice("steady", hands, "Ts", "knock knock knock") == "pass"


def test_steady_knows_that_the_king_is_best_when_the_ace_is_turned_up():
    hands = [None] * 5 + ["Ks 8h 9d"]
    assert choice("steady", hands, "As", "knock " * 5) == "knock"
    assert choice("steady", hands, "Ts", "knock " * 5) == "pass"


def test_steady_dares_more_when_the_cap_makes_losing_cheap():
    hands, before = [None] * 3 + ["9s 8h Td"], "blind knock knock"
    assert choice("steady", hands, "Ts", before, pot=30) == "pass"
    assert choice("steady", hands, "Ts", before, pot=30, rules=Rules(penalty_cap=3)) == "knock"


def test_an_unknown_bot_is_refused_with_the_names_of_the_others():
    with pytest.raises(ValueError, match=r"no bot named 'wise'.*steady"):
        bots.create("wise")
