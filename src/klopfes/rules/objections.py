"""Names the rule that an illegal action breaks, from the player's own view."""

from klopfes.locale.phrase import Phrase
from klopfes.rules.actions import Action, Call
from klopfes.rules.cards import Card, Hand
from klopfes.rules.refusals import IllegalAction, Reason
from klopfes.rules.tricks import best_play, following
from klopfes.rules.view import Phase, View


def objection(view: View, action: Action) -> IllegalAction:
    """Why an action that is not in `view.legal` cannot be taken."""
    if view.phase is Phase.OVER:
        return IllegalAction(Phrase("The deal is over, so nobody can act."), Reason.DEAL_OVER)
    if not view.legal:
        return IllegalAction(Phrase("It is not your turn."), Reason.NOT_YOUR_TURN)
    if view.phase is Phase.DECLARING:
        return _to_declaration(action)
    if view.phase is Phase.SEVEN:
        return IllegalAction(
            Phrase("You hold the seven of trumps: first exchange it or keep it."),
            Reason.MUST_DECIDE_SEVEN,
        )
    allowed = Hand([card for card in view.hand if card in view.legal])
    if isinstance(action, Card):
        return _to_card(view, action, allowed)
    return IllegalAction(
        Phrase("Declaring and the exchange are over. Play a card: {cards}.", cards=allowed),
        Reason.MUST_PLAY,
    )


def _to_declaration(action: Action) -> IllegalAction:
    if action is Call.BLIND:
        return IllegalAction(
            Phrase("The Blind has already been taken. Knock or pass."), Reason.BLIND_TAKEN
        )
    return IllegalAction(
        Phrase("Everyone must declare before a card is played or exchanged. Knock or pass."),
        Reason.MUST_DECLARE,
    )


def _to_card(view: View, card: Card, allowed: Hand) -> IllegalAction:
    if card not in view.hand:
        return IllegalAction(
            Phrase("You do not hold {card}. You can play {cards}.", card=card, cards=allowed),
            Reason.NOT_IN_HAND,
        )
    led = view.trick[0].card.suit
    if card in following(view.hand, led, view.trumps):
        return IllegalAction(
            Phrase(
                "At this table you must head the trick if you can. Beat {best} with {cards}.",
                best=best_play(view.trick, view.trumps).card,
                cards=allowed,
            ),
            Reason.MUST_HEAD,
        )
    if view.hand.of(led):
        return IllegalAction(
            Phrase("{suit} was led, and you must follow suit: {cards}.", suit=led, cards=allowed),
            Reason.MUST_FOLLOW,
        )
    return IllegalAction(
        Phrase("You have no {suit}, so you must play a trump: {cards}.", suit=led, cards=allowed),
        Reason.MUST_TRUMP,
    )
