"""The readable engine beside OpenSpiel's C++ Oh Hell, each driven by the same Python loop.

    python benchmarks/engine.py

Both play whole deals of three tricks at four players from 32 cards: shuffle, declare or bid,
play random legal cards, read the payout. Exits with 1 if Klopfes is less than half as fast.
"""

import statistics
import sys
import time
from random import Random

import pyspiel

from klopfes import Deal
from klopfes.rules.actions import Call

ROUNDS = 41
DEALS = 500
TARGET = 0.5
OH_HELL = pyspiel.load_game(
    "oh_hell", {"players": 4, "num_cards_per_suit": 8, "num_tricks_fixed": 3}
)


def klopfes_deal(rng):
    deal = Deal.shuffled(4, rng)
    for _ in range(4):
        deal.apply(Call.KNOCK)
    while legal := deal.legal_actions():
        deal.apply(rng.choice(legal))
    return deal.result


def oh_hell_deal(rng):
    state = OH_HELL.new_initial_state()
    # Its chance nodes are uniform, so this is its fastest loop: no probabilities are fetched.
    while legal := state.legal_actions():
        state.apply_action(rng.choice(legal))
    return state.returns()


def deals_a_second(play, rng):
    start = time.process_time()
    for _ in range(DEALS):
        play(rng)
    return DEALS / (time.process_time() - start)


def main():
    rng = Random(1)
    # Taking turns spreads any other load on the machine over both.
    rounds = [
        (deals_a_second(klopfes_deal, rng), deals_a_second(oh_hell_deal, rng))
        for _ in range(ROUNDS)
    ]
    for name, speeds in zip(("Klopfes", "oh_hell"), zip(*rounds, strict=True), strict=True):
        print(f"{name}  {statistics.median(speeds):8,.0f} deals a second")
    ratios = [ours / theirs for ours, theirs in rounds]
    low, middle, high = statistics.quantiles(ratios)
    print(f"ratio    {middle:8.2f} (quartiles {low:.2f} and {high:.2f}; the target is {TARGET})")
    return middle >= TARGET


if __name__ == "__main__":
    sys.exit(not main())
