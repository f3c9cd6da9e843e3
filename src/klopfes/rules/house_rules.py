"""What a table agrees before the first deal."""

import json
from dataclasses import dataclass

from klopfes.locale.names import quoted
from klopfes.locale.phrase import Phrase
from klopfes.rules.refusals import ImpossibleDeal

TABLE_SIZES = range(4, 7)
MOST_DEALS = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    stake: int = 3
    must_head: bool = False
    penalty_cap: int | None = None

    def __post_init__(self) -> None:
        check_thirds(self.stake, Phrase("The stake"))
        if type(self.must_head) is not bool:
            raise ImpossibleDeal(
                Phrase("must_head is true or false, not {value}.", value=quoted(self.must_head))
            )
        if self.penalty_cap is not None:
            check_thirds(self.penalty_cap, Phrase("The penalty cap (penalty_cap)"))

    def penalty(self, pot: int) -> int:
        """What a loser pays: as much as the pot held, up to the cap."""
        return pot if self.penalty_cap is None else min(pot, self.penalty_cap)


def check_thirds(amount: object, what: Phrase) -> None:
    """Every amount that reaches the pot must split into three tricks."""
    if type(amount) is not int or amount <= 0 or amount % 3:
        raise ImpossibleDeal(
            Phrase(
                "{what} must be a whole number that is a positive multiple of 3, not {value}.",
                what=what,
                value=_shown(amount),
            )
        )


def check_table_size(players: object) -> None:
    if type(players) is not int or players not in TABLE_SIZES:
        raise ImpossibleDeal(
            Phrase("Klopfes takes 4 to 6 players, not {value}.", value=_shown(players))
        )


def check_dealer(dealer: object, players: int) -> None:
    if type(dealer) is not int or not 0 <= dealer < players:
        raise ImpossibleDeal(
            Phrase(
                "The dealer must be a seat from 0 to {last}, not {value}.",
                last=players - 1,
                value=_shown(dealer),
            )
        )


def check_length(length: object) -> None:
    if type(length) is not int or not 1 <= length <= MOST_DEALS:
        raise ImpossibleDeal(
            Phrase(
                "The length of a game is 1 to {most} deals, not {value}.",
                most=MOST_DEALS,
                value=_shown(length),
            )
        )


def _shown(value: object) -> object:
    if value is None or isinstance(value, bool | float):
        return json.dumps(value)
    return value if type(value) is int else quoted(value)
