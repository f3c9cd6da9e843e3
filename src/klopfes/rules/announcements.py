"""The Berlin and the Mistigri."""

from collections.abc import Iterable
from typing import NamedTuple

from klopfes.rules.cards import JACK_OF_CLUBS, Hand
from klopfes.rules.settling import Outcome


class Announcement(NamedTuple):
    seat: int
    kind: Outcome
    cards: Hand


def combination(hand: Hand) -> Outcome | None:
    """`MISTIGRI`, `BERLIN` or nothing, for three cards."""
    if JACK_OF_CLUBS in hand:
        one, other = hand.without(JACK_OF_CLUBS)
        return Outcome.MISTIGRI if one.rank == other.rank else None
    return Outcome.BERLIN if hand[0].rank == hand[1].rank == hand[2].rank else None


def strongest(announcements: Iterable[Announcement]) -> Announcement:
    """There is no tie: the pack has one jack of clubs, and four cards of a rank."""
    return max(announcements, key=lambda one: (one.kind is Outcome.MISTIGRI, one.cards[0].rank))
