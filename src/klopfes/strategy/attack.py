"""What one player gains by deviating at a table where everyone else plays one way.

In such a table's own game every seat averages zero. So the deviator's payoff is the sum, over its
decisions, of what its action is worth less what the table's own would have been. Pricing each
decision over many deals that fit it leaves far less noise than playing the deal out would.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from klopfes.rules.actions import Action
from klopfes.rules.deal import Deal
from klopfes.rules.view import Phase, View
from klopfes.strategy import encoding, lookahead
from klopfes.strategy.figures import Appraisal, Mean
from klopfes.strategy.plans import Plan
from klopfes.strategy.policies import Manner

# Chooses for a view, and draws any luck it needs from the seed.
Deviator = Callable[[View, int], Action]

# Actions within so many standard errors of the best are sampled again, so many times as much.
CLOSE, CLOSER_LOOK = 3.0, 8
# A line that has lost this part of the pot hardly ever turns out best, so few samples will do.
HOPELESS, FEW_SAMPLES = 0.08, 200


class Stage(StrEnum):
    DECLARING = "declaring"
    SEVEN = "seven"
    FIRST_LEAD = "first_lead"
    FIRST_TRICK = "first_trick"
    SECOND_LEAD = "second_lead"
    SECOND_TRICK = "second_trick"

    @classmethod
    def of(cls, view: View) -> "Stage":
        if view.phase is not Phase.TRICKS:
            return cls(view.phase.value)
        if view.tricks:
            return cls.SECOND_TRICK if view.trick else cls.SECOND_LEAD
        return cls.FIRST_TRICK if view.trick else cls.FIRST_LEAD


@dataclass(frozen=True, slots=True)
class Gain:
    """As a fraction of the pot, per deal."""

    total: Mean
    stages: dict[Stage, Mean]


def looking_ahead(table: Manner, samples: int) -> Deviator:
    """The attacker: it knows how the table plays, and takes the action that samples best."""

    def choose(view: View, seed: int) -> Action:
        rng = Random(seed)
        ranking = _ranking(view, table, samples, rng)
        if _is_close(ranking):
            ranking = _ranking(view, table, CLOSER_LOOK * samples, rng)
        return ranking[0].action

    return choose


def gain(deviator: Deviator, table: Manner, plan: Plan, samples: int) -> Gain:
    """Each action is priced on a sample of its own, so luck in choosing is not counted as skill."""

    def play(shuffles: range) -> dict[Stage, float]:
        rng, gains = Random(encoding.luck(plan.seed, shuffles.start)), dict.fromkeys(Stage, 0.0)
        shuffled = Deal.shuffled(plan.players, rng, rules=plan.rules)
        for seat in range(plan.players):
            deal = copy(shuffled)
            while view := _next_choice(deal, seat, table, rng):
                action = deviator(view, rng.getrandbits(64))
                if lookahead.habit(view, table).frequencies[action] < 1:
                    edge = _edges(view, table, samples, rng)[action]
                    gains[Stage.of(view)] += edge / plan.players
                deal.apply(action)
        return gains

    total, stages = Mean(), dict.fromkeys(Stage, Mean())
    for gains in plan.run(play, plan.shuffles, batch=1):
        total += Mean.of(sum(gains.values()))
        stages = {stage: stages[stage] + Mean.of(gains[stage]) for stage in Stage}
    return Gain(total, stages)


def ceiling(table: Manner, plan: Plan, samples: int) -> Mean:
    """More than any deviator can gain, a true best response included.

    On each deal, every line of play that is open to the seat is priced, and the best sum is taken.
    A real player follows one of those lines, and must pick it without seeing where it leads.
    Sampling error only raises a maximum, so it loosens the bound and cannot break it.
    """

    def best_line(deal: Deal, seat: int, so_far: float, rng: Random) -> float:
        view = _next_choice(deal, seat, table, rng)
        if view is None:
            return so_far
        if so_far < -HOPELESS:
            enough = min(samples, FEW_SAMPLES)
        else:
            # This sample only sizes the next, which is therefore unbiased.
            enough = samples * (
                CLOSER_LOOK if _is_close(_ranking(view, table, samples, rng)) else 1
            )
        edges, luck, sums = _edges(view, table, enough, rng), rng.getrandbits(64), []
        for action, edge in edges.items():
            line = copy(deal)
            line.apply(action)
            sums.append(best_line(line, seat, so_far + edge, Random(luck)))
        return max(sums)

    def play(shuffles: range) -> Mean:
        rng = Random(encoding.luck(plan.seed, shuffles.start))
        shuffled = Deal.shuffled(plan.players, rng, rules=plan.rules)
        sums = [best_line(copy(shuffled), seat, 0.0, rng) for seat in range(plan.players)]
        return Mean.of(sum(sums) / plan.players)

    return sum(plan.run(play, plan.shuffles, batch=1), Mean())


def _next_choice(deal: Deal, seat: int, table: Manner, rng: Random) -> View | None:
    """Plays on until the seat has more than one action, or the deal is over."""
    while deal.to_act is not None:
        legal = deal.legal_actions()
        if len(legal) == 1:
            deal.apply(legal[0])
        elif deal.to_act == seat:
            return deal.view(seat)
        else:
            deal.apply(lookahead.habit(deal.view(deal.to_act), table).draw(rng))
    return None


def _ranking(view: View, table: Manner, samples: int, rng: Random) -> tuple[Appraisal, ...]:
    seed = rng.getrandbits(64)
    return lookahead.appraise(view, table, samples=samples, seed=seed, trust=lookahead.CERTAIN)


def _is_close(ranking: tuple[Appraisal, ...]) -> bool:
    return any(ranking[0].payoff - one.payoff < CLOSE * one.error for one in ranking[1:])


def _edges(view: View, table: Manner, samples: int, rng: Random) -> dict[Action, float]:
    """What each action is worth above the table's own way of choosing."""
    ranking = _ranking(view, table, samples, rng)
    frequencies = lookahead.habit(view, table).frequencies
    usual = sum(one.payoff * frequencies[one.action] for one in ranking)
    return {one.action: one.payoff - usual for one in ranking}
