"""A night's points are the mean of a person's games that night. The total is the sum of nights."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from typing_extensions import TypedDict

from klopfes.families.results import FULL_SCORE
from klopfes.families.state import FamilyState


class NightTotal(NamedTuple):
    night: str
    member: int
    games: int
    score: int


class StandingsLine(TypedDict):
    """People with equal points share a `place`."""

    member: int
    name: str
    portrait: int
    place: int
    games: int
    nights: int
    points: float


class Night(TypedDict):
    """`night` is the date on which it began."""

    night: str
    standings: list[StandingsLine]


class Season(TypedDict):
    """The standings since they were last closed, and each of their nights, the latest first."""

    season: int
    standings: list[StandingsLine]
    nights: list[Night]


def season_of(state: FamilyState, totals: Iterable[NightTotal]) -> Season:
    games: dict[str, Counter[int]] = defaultdict(Counter)
    scores: Counter[tuple[str, int]] = Counter()
    for night, played_as, count, score in totals:
        if (member := state.merged.get(played_as, played_as)) in state.members:
            games[night][member] += count
            scores[night, member] += score
    # With a common denominator the means are whole numbers, so that a tie is exact.
    denominator = math.lcm(*{count for night in games.values() for count in night.values()})

    def standings(nights: Iterable[str]) -> list[StandingsLine]:
        points: dict[int, int] = defaultdict(int)
        played: dict[int, list[int]] = defaultdict(list)
        for night in nights:
            for member, count in games[night].items():
                points[member] += scores[night, member] * denominator // count
                played[member].append(count)
        ranked = sorted(points, key=lambda member: (-points[member], member))
        best_first = [points[member] for member in ranked]
        return [
            {
                "member": member,
                "name": state.members[member].name,
                "portrait": state.members[member].portrait,
                "place": best_first.index(points[member]) + 1,
                "games": sum(played[member]),
                "nights": len(played[member]),
                "points": 100 * points[member] / (FULL_SCORE * denominator),
            }
            for member in ranked
        ]

    return {
        "season": state.season,
        "standings": standings(games),
        "nights": [{"night": n, "standings": standings([n])} for n in sorted(games, reverse=True)],
    }
