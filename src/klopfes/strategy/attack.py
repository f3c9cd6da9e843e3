"""What one player gains by deviating at a table where everyone else plays one way.

In such a table's own game every seat averages zero. So the deviator's payoff is the sum, over its
decisions, of what its action is worth less what the table's own would have been. Pricing each
decision over many deals that fit it leaves far less noise than playing the deal out would.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from klopfes.rules.actions import Action
from klopfes.rules.deal import Deal
from klopfes.rules.view import Phase, View
from klopfes.strategy import encoding, lookahead
from klopfes.strategy.figures import Mean
from klopfes.strategy.plans import Plan
from klopfes.strategy.policies import Manner

# Chooses for a view, and draws any luck it needs from the seed.
Deviator = Callable[[View, int], Action]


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
        ranking = lookahead.appraise(
            view, table, samples=samples, seed=seed, trust=lookahead.CERTAIN
        )
        return ranking[0].action

    return choose


def gain(deviator: Deviator, table: Manner, plan: Plan, samples: int) -> Gain:
    """Each action is priced on a sample of its own, so luck in choosing is not counted as skill."""

    def price(view: View, action: Action, seed: int) -> float:
        frequencies = lookahead.habit(view, table).frequencies
        if frequencies[action] == 1:
            return 0.0
        ranking = lookahead.appraise(
            view, table, samples=samples, seed=seed, trust=lookahead.CERTAIN
        )
        return sum(
            (one.payoff * ((one.action == action) - frequencies[one.action])) for one in ranking
        )

    def play(shuffles: range) -> dict[Stage, float]:
        rng, gains = Random(encoding.luck(plan.seed, shuffles.start)), dict.fromkeys(Stage, 0.0)
        shuffled = Deal.shuffled(plan.players, rng, rules=plan.rules)
        for seat in range(plan.players):
            deal = shuffled.rewound(0)
            while deal.to_act is not None:
                view = deal.view(deal.to_act)
                if len(view.legal) == 1:
                    action = view.legal[0]
                elif view.seat == seat:
                    action = deviator(view, rng.getrandbits(64))
                    gains[Stage.of(view)] += price(view, action, rng.getrandbits(64)) / plan.players
                else:
                    action = lookahead.habit(view, table).draw(rng)
                deal.apply(action)
        return gains

    total, stages = Mean(), dict.fromkeys(Stage, Mean())
    for gains in plan.run(play, plan.shuffles, batch=1):
        total += Mean.of(sum(gains.values()))
        stages = {stage: stages[stage] + Mean.of(gains[stage]) for stage in Stage}
    return Gain(total, stages)
