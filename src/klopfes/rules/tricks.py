"""Which cards may be played to a trick, and which one takes it."""

from typing import NamedTuple

from klopfes.rules.cards import Card, Hand, Suit


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int


def beats(card: Card, best: Card, trumps: Suit) -> bool:
    """Whether a card tops the best one in a trick so far."""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trumps


def best_play(plays: tuple[Play, ...], trumps: Suit) -> Play:
    best = plays[0]
    for play in plays[1:]:
        if beats(play.card, best.card, trumps):
            best = play
    return best


def following(hand: Hand, led: Suit, trumps: Suit) -> Hand:
    """The suit led if there is any, else trumps, else the whole hand."""
    return hand.of(led) or hand.of(trumps) or hand


def playable(hand: Hand, plays: tuple[Play, ...], trumps: Suit, must_head: bool) -> Hand:
    if not plays or len(hand) == 1:
        return hand
    allowed = following(hand, plays[0].card.suit, trumps)
    if must_head:
        best = best_play(plays, trumps).card
        return Hand([card for card in allowed if beats(card, best, trumps)]) or allowed
    return allowed
