"""The trained policy, sharpened by looking ahead."""

import random

from klopfes.rules.actions import Action
from klopfes.rules.view import View
from klopfes.strategy import lookahead, policies

# A glance settles most moves, which leaves time for a long look at the rest.
GLANCE, LONG_LOOK = 800, 8000
BEYOND_DOUBT = 4.0  # standard errors
# How many standard errors better another action must look before the policy is overruled. The
# policy has seen far more deals than one look-ahead, though fewer under a house rule.
USUAL_CAUTION = 1.5
HOUSE_RULE_CAUTION = 0.5


class Expert:
    """Draws its action from the policy, and changes it if the deals that fit say otherwise."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(seed)

    def choose(self, view: View) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        policy = policies.shipped()
        habit = lookahead.habit(view, policy)
        habitual = habit.draw(self._rng)
        usual = not view.rules.must_head and view.rules.penalty(view.pot) == view.pot
        if habit.clear and usual:
            return habitual
        for samples in (GLANCE, LONG_LOOK):
            seed = self._rng.getrandbits(64)
            ranking = lookahead.appraise(view, policy, samples=samples, seed=seed)
            best, own = ranking[0], next(one for one in ranking if one.action == habitual)
            if best.payoff == own.payoff:
                return habitual
            if best.payoff - own.payoff > BEYOND_DOUBT * own.error:
                return best.action
        caution = USUAL_CAUTION if usual else HOUSE_RULE_CAUTION
        return best.action if best.payoff - own.payoff > caution * own.error else habitual
