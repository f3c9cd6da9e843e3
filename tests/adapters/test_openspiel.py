import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots
from open_spiel.python.observation import make_observation

from klopfes import IllegalAction, ImpossibleDeal, bots
from klopfes.adapters.openspiel import ACTIONS, SeatedBot
from klopfes.rules.cards import PACK

# Four hands, the Blind and the turn-up. Seat 2 holds the seven of trumps.
CARDS = "Ah Kh 7c  9s 8d Tc  Qc Td 7s  As Jh 8c  Ks 9h 9d  Qs"
WHOLE_DEAL = "pass blind knock knock exchange Ks Qs As Jh 9h Td 8c 9d Qc"


def after(actions="", cards=CARDS, **params):
    state = pyspiel.load_game("python_klopfes", params).new_initial_state()
    for action in f"{cards} {actions}".split():
        state.apply_action(ACTIONS.index(action))
    return state


def random_states(deals, **params):
    """Every state of some random deals. Passing is rare, so that most reach the tricks."""
    game, rng = pyspiel.load_game("python_klopfes", params), Random(1)
    for _ in range(deals):
        state = game.new_initial_state()
        while not state.is_terminal():
            legal = state.legal_actions()
            weights = [1 if ACTIONS[number] == "pass" else 3 for number in legal]
            state.apply_action(rng.choices(legal, weights)[0])
            yield state


def resampled(state, player, times):
    sampler = Random(2).random
    return [state.resample_from_infostate(player, sampler).deal for _ in range(times)]


@pytest.mark.parametrize("params", ["players=4", "players=5", "players=6,must_head=True"])
def test_it_passes_openspiels_own_suite(params):
    game = pyspiel.load_game(f"python_klopfes({params})")
    pyspiel.random_sim_test(game, num_sims=8, serialize=True, verbose=False)


def test_actions_keep_their_numbers():
    assert [ACTIONS[number] for number in (0, 7, 8, 31)] == ["7c", "Ac", "7d", "As"]
    assert ACTIONS[32:] == ("knock", "pass", "blind", "exchange", "keep")


def test_chance_deals_any_card_that_is_left_with_equal_odds():
    assert after(cards="7c 8c").chance_outcomes() == [(number, 1 / 30) for number in range(2, 32)]


def test_returns_are_the_payoff_as_a_fraction_of_the_pot():
    # Seat 3 takes two tricks and seat 2 one. Seat 1 refills the pot, or a third of it.
    assert after(WHOLE_DEAL).returns() == pytest.approx([0, -1, 1 / 3, 2 / 3])
    capped = after(WHOLE_DEAL, stake=9, penalty_cap=3).returns()
    assert capped == pytest.approx([-1 / 6, -1 / 2, 1 / 6, 1 / 2])


def test_must_head_is_a_parameter():
    cards, actions = (
        "Qh 7c 8c  7h Ah 9c  7d 8d 9d  Td Jd Qd  8s 9s Ts  7s",
        "knock knock pass pass Qh",
    )
    assert after(actions, cards).legal_actions() == [16, 23]
    assert after(actions, cards, must_head=True).legal_actions() == [23]


@pytest.mark.parametrize("params", [{"players": 3}, {"stake": 4}, {"penalty_cap": -3}])
def test_impossible_parameters_are_refused(params):
    with pytest.raises(ImpossibleDeal):
        pyspiel.load_game("python_klopfes", params)


@pytest.mark.parametrize(
    ("cards", "number", "fault", "words"),
    [
        ("7c", 0, ValueError, "still in the pack"),
        ("7c", 32, ValueError, "still in the pack"),
        (CARDS, 23, IllegalAction, "must declare"),
        (CARDS, 37, ValueError, "from 0 to 36"),
        (CARDS, -4, ValueError, "from 0 to 36"),
    ],
)
def test_an_illegal_action_raises_and_changes_nothing(cards, number, fault, words):
    state = after(cards=cards)
    before = str(state), state.history()
    with pytest.raises(fault, match=words):
        state.apply_action(number)
    assert (str(state), state.history()) == before


def test_a_game_and_a_state_can_be_sent_to_another_process():
    state = after("knock", stake=6)
    assert pickle.loads(pickle.dumps(state)).deal.view(1) == state.deal.view(1)
    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_klopfes", {"players": 5})))
    assert game.new_initial_state().num_players() == 5


def test_an_information_string_tells_what_the_seat_has_seen():
    assert after("pass blind knock knock exchange Ks Qs As Jh").information_state_string(1) == (
        "seat 1 | dealt Tc 8d 9s | hand 9d 9h | turn-up Qs | pass blind knock knock"
        " | 2:exchange | 1:Ks 2:Qs 3:As | 3:Jh"
    )


def test_only_its_holder_knows_that_the_seven_was_kept():
    offered, kept = after("pass pass knock knock"), after("pass pass knock knock keep")
    nobodys = after("pass pass knock knock", CARDS.replace("7s", "8s"))
    for seen in (pyspiel.State.information_state_string, pyspiel.State.information_state_tensor):
        assert seen(offered, 2) != seen(kept, 2)
        assert all(
            seen(offered, seat) == seen(kept, seat) == seen(nobodys, seat) for seat in (0, 3)
        )


def test_strings_and_tensors_tell_the_same_and_forget_nothing():
    """Few cards and many plays of them, so that information states recur."""
    rng, tensors, strings, pasts = Random(1), {}, {}, {}
    for _ in range(300):
        state = after(cards=rng.choice([CARDS, CARDS.replace("7s", "8s").replace("9h", "7s")]))
        lived = [()] * 4
        while not state.is_terminal():
            seat, action = state.current_player(), rng.choice(state.legal_actions())
            string = state.information_state_string()
            tensor = tuple(state.information_state_tensor())
            assert tensors.setdefault(string, tensor) == tensor
            assert strings.setdefault(tensor, string) == string
            past = lived[seat], state.legal_actions()
            assert pasts.setdefault(string, past) == past
            lived[seat] += (string, action)
            state.apply_action(action)


def test_a_public_observer_sees_no_hand():
    state = after("knock")
    public = pyspiel.IIGObservationType(
        public_info=True, perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    observer = make_observation(state.get_game(), public)
    observer.set_from(state, 0)
    assert (observer.string_from(state, 0), observer.tensor.sum()) == ("turn-up Qs | knock", 2)
    assert make_observation(state.get_game()).dict["plays"].shape == (3, 4, 32)


@pytest.mark.parametrize("params", [{"players": 4}, {"players": 6, "must_head": True}])
def test_a_resampled_state_looks_the_same_to_its_player(params):
    rng = Random(3)
    for state in random_states(60, **params):
        player = rng.randrange(params["players"])
        other = state.resample_from_infostate(player, rng.random)
        assert other.current_player() == state.current_player()
        assert other.information_state_string(player) == state.information_state_string(player)
        if state.deal:
            assert other.deal.view(player) == state.deal.view(player)


def test_resampling_draws_evenly_from_the_stock_and_the_blind_too():
    held = Counter(card for deal in resampled(after(), 0, 1400) for card in deal.layout.hands[1])
    assert set(held) == set(PACK) - {"Ah", "Kh", "7c", "Qs"}
    # Each of 28 cards is due 150 times. Chi-squared passes 55.5 once in a thousand.
    assert sum((count - 150) ** 2 / 150 for count in held.values()) < 55.5


def test_resampling_deals_no_card_that_a_player_has_shown_they_lack():
    cards = "Ah Kh 7c  9c 8d Tc  Qc Td 7h  As Jh 8c  Ks 9h 9d  Qs"
    deals = resampled(after("knock knock knock pass Ah 8d", cards), 2, 400)
    held = {card for deal in deals for card in deal.view(1).hand}
    assert held == {card for card in PACK if card.suit in "cd"} - {"Qc", "Td", "8d"}


def test_resampling_does_not_depend_on_the_hidden_cards_or_a_kept_seven():
    kept = after("knock knock knock knock keep Ah")
    other = after("knock knock knock knock Ah", CARDS.replace("7s", "Js"))
    deals = resampled(kept, 1, 50)
    assert [deal.layout for deal in deals] == [deal.layout for deal in resampled(other, 1, 50)]
    assert {"keep" in deal.actions for deal in deals} == {True, False}


def test_our_bots_play_beside_openspiels_search():
    game, rng = pyspiel.load_game("python_klopfes"), np.random.RandomState(1)
    search = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 30, random_state=rng)
    search.restart_at = lambda state: None
    table = [search, *(SeatedBot(bots.create(name, 1)) for name in ("steady", "easy", "reckless"))]
    for _ in range(4):
        assert sum(evaluate_bots(game.new_initial_state(), table, rng)) == pytest.approx(0)


def test_a_seated_bot_makes_the_moves_that_it_would_make_at_home():
    table = [SeatedBot(bots.create("reckless", 1)) for _ in range(4)]
    state = after()
    pyspiel.evaluate_bots(state, table, 1)
    assert state.deal.actions[:5] == ["knock"] * 4 + ["exchange"]
