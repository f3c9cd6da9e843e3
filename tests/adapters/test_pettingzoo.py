import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from klopfes import Deal, IllegalAction, ImpossibleDeal, Rules, bots
from klopfes.adapters.pettingzoo import ACTIONS, bot_action, env

CARDS = (["Ah Kh 7c", "9s 8d Tc", "Qc Td 7s", "As Jh 8c"], "Ks 9h 9d", "Qs")


def after(actions=""):
    table = env()
    table.reset()
    table.unwrapped.deal = Deal(*CARDS)
    for action in actions.split():
        table.step(ACTIONS.index(action))
    return table


# The suite warns of masked observations in any game but its own, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("players", [4, 5, 6])
def test_it_passes_pettingzoos_own_suites(players):
    api_test(env(players=players), num_cycles=100)
    seed_test(lambda: env(players=players))
    render_test(lambda render_mode: env(players, render_mode=render_mode))


def test_a_seed_fixes_the_deals_that_follow_and_they_differ():
    def layouts(seed):
        table = env()
        return [table.reset(seed=one) or table.unwrapped.deal.layout for one in (seed, None, None)]

    assert layouts(1) == layouts(np.int64(1))
    assert len({*layouts(1), *layouts(2)}) == 6


def test_only_the_player_to_act_has_actions_in_the_int8_mask():
    table = after("blind")
    masks = [table.observe(agent)["action_mask"] for agent in table.agents]
    assert [list(np.flatnonzero(mask)) for mask in masks] == [[], [32, 33], [], []]
    assert masks[1].dtype == np.int8


def test_an_observation_holds_what_the_seat_has_seen_in_the_documented_places():
    observation = after("pass blind knock knock exchange Ks").observe("player_1")["observation"]
    starts = np.cumsum([4, 32, 32, 2, 32, 4 * 3, 4, 4 * 32, 3 * 4])
    assert [list(np.flatnonzero(part)) for part in np.split(observation, starts)] == [
        [1],
        [3, 9, 26],  # dealt Tc 8d 9s
        [10, 18],  # holds 9d 9h
        [],
        [29],  # Qs
        [0 + 1, 3 + 2, 6 + 0, 9 + 0],
        [2],
        [],
        [1],
        [32 + 30],  # first trick, seat 1, Ks
    ]


@pytest.mark.parametrize("number", [32, np.int8(32), np.int64(32), np.uint8(32), np.array(32)])
def test_numpy_integers_are_actions(number):
    table = after()
    table.step(number)
    assert table.unwrapped.deal.actions == ["knock"]


@pytest.mark.parametrize("number", [-5, 37, 32.0, "knock", None, np.array([32, 33])])
def test_what_is_no_actions_number_is_refused(number):
    with pytest.raises(ValueError, match="from 0 to 36"):
        after().step(number)


def test_an_illegal_action_raises_and_the_turn_stays():
    table = after("blind")
    with pytest.raises(IllegalAction, match="already been taken"):
        table.step(ACTIONS.index("blind"))
    assert table.agent_selection == "player_1"


def test_a_player_who_passes_stays_for_the_payout():
    table = after("pass")
    assert not table.terminations["player_0"]
    table, rewards = after("pass knock pass pass"), {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, _, _ = table.last()
        assert terminated
        table.step(None)
    # Seat 1 takes the pot, of which each had a quarter's claim.
    assert rewards == {"player_0": -0.25, "player_1": 0.75, "player_2": -0.25, "player_3": -0.25}


def test_house_rules_are_parameters():
    table = env(5, stake=9, must_head=True, penalty_cap=3)
    table.reset()
    assert (table.unwrapped.deal.rules, table.unwrapped.deal.pot) == (Rules(9, True, 3), 9)
    with pytest.raises(ImpossibleDeal, match="4 to 6 players"):
        env(3)


def test_our_bots_can_sit_in():
    table, bot = after(), bots.create("reckless", 1)
    for _ in table.agent_iter():
        table.step(bot_action(bot, table))
    assert table.unwrapped.deal.actions[:5] == ["knock"] * 4 + ["exchange"]
    assert table.agents == []
