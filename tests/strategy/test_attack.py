from random import Random

from klopfes import bots
from klopfes.strategy import attack, lookahead, matches, policies
from klopfes.strategy.plans import Plan


def test_pricing_each_move_agrees_with_playing_the_deals_out():
    easy, table = bots.create("easy"), policies.named("steady")
    priced = attack.gain(lambda view, seed: easy.choose(view), table, Plan(4, 1200), 100).total
    played = matches.duplicate(policies.named("easy"), table, Plan(4, 400_000))
    assert abs(priced.value - played.value) < priced.ci95 + played.ci95 < 0.02


def test_a_player_who_does_as_the_table_does_gains_nothing():
    table = policies.named("steady")

    def conform(view, seed):
        return lookahead.habit(view, table).draw(Random(seed))

    assert attack.gain(conform, table, Plan(5, 50), 100).total.value == 0


def test_the_attacker_finds_the_leaks_of_the_rules_of_thumb():
    table = policies.named("steady")
    gain = attack.gain(attack.looking_ahead(table, 300), table, Plan(4, 240), 300)
    assert gain.total.value > gain.total.ci95
    assert abs(sum(mean.value for mean in gain.stages.values()) - gain.total.value) < 1e-12


def test_luck_in_choosing_is_not_counted_as_gain():
    table = policies.shipped()
    gain = attack.gain(attack.looking_ahead(table, 2), table, Plan(4, 200), 100).total
    assert gain.value < -gain.ci95


def test_the_ceiling_is_above_what_a_better_player_really_wins_and_not_far_above():
    table = policies.named("easy")
    won = matches.duplicate(policies.shipped(), table, Plan(4, 400_000)).value
    ceiling = attack.ceiling(table, Plan(4, 400), 100)
    assert won < ceiling.value < 2 * won
