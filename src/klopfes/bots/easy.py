"""An opponent for a child: hopeful, careless of the odds, but never silly."""

from klopfes.bots.steady import cheapest_card, decide_seven, winning_cards
from klopfes.rules.actions import Action, Call
from klopfes.rules.announcements import combination
from klopfes.rules.cards import KING
from klopfes.rules.view import Phase, View


class Easy:
    """Stays in on any trump, ace or king, loves the Blind, and saves its best card for last."""

    def __init__(self, seed: int | None = None) -> None:
        """It leaves nothing to chance, so the seed goes unused."""

    def choose(self, view: View) -> Action:
        if view.phase is Phase.DECLARING:
            return declare(view)
        if view.phase is Phase.SEVEN:
            return decide_seven(view)
        winners = winning_cards(view) if view.trick else []
        return winners[0] if winners else cheapest_card(view)


def declare(view: View) -> Call:
    alone = view.seat == view.dealer and not view.seats_in
    hopeful = any(card.suit is view.trumps or card.rank >= KING for card in view.hand)
    if alone or hopeful or combination(view.hand):
        return Call.KNOCK
    return Call.BLIND if Call.BLIND in view.legal else Call.PASS
