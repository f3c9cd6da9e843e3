"""Seeded deals under every house rule, for the tests of the kernel."""

import random
from itertools import cycle, islice, product

from klopfes import Deal, Rules

RULES = [
    Rules(must_head=must_head, penalty_cap=cap)
    for must_head in (False, True)
    for cap in (None, 3, 9)
]
TABLES = list(product((4, 5, 6), RULES, (3, 12, 15, 3 * 10**400)))


def deals(number, seed=0):
    rng = random.Random(seed)
    for players, rules, pot in islice(cycle(TABLES), number):
        yield Deal.shuffled(players, rng, dealer=rng.randrange(players), pot=pot, rules=rules)


def views(bot, number, seed=0):
    """Each view from which the bot acts, with its action."""
    for deal in deals(number, seed):
        while deal.to_act is not None:
            view = deal.view(deal.to_act)
            action = bot.choose(view)
            yield view, action
            deal.apply(action)


def played(hands, blind, turn_up, actions="", **table):
    deal = Deal(hands=hands, blind=blind, turn_up=turn_up, **table)
    for action in actions.split():
        deal.apply(action)
    return deal


def next_view(*deal, **table):
    deal = played(*deal, **table)
    return deal.view(deal.to_act)
