"""Lets a test show only the cards that matter."""

from klopfes import Deal, Rules
from klopfes.rules.cards import PACK


def played(hands, turn_up, actions="", *, blind=None, players=4, dealer=None, pot=6, **rules):
    """The last seat deals. Hands left out, and the Blind, are made of the unused cards."""
    used = " ".join([*hands, turn_up, blind or ""]).split()
    spare = iter(card for card in PACK if card not in used)
    piles = [[next(spare) for _ in range(3)] for _ in range(players + 1 - len(hands))]
    deal = Deal([*hands, *piles[1:]], blind or piles[0], turn_up, dealer, pot, Rules(**rules))
    for action in actions.split():
        deal.apply(action)
    return deal


def legal(deal):
    return {str(action) for action in deal.legal_actions()}


def views(deal):
    return [deal.view(seat) for seat in (*range(deal.players), None)]
