"""What holds in every game, tried on seeded random ones under every house rule."""

import copy
from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest

from klopfes import Deal, Game, IllegalAction, Rules, read_record, write_record
from klopfes.rules.actions import Call
from klopfes.rules.announcements import combination
from klopfes.rules.cards import PACK, SEVENS, Hand
from klopfes.rules.seats import from_left_of
from tests.rules.playing import views

pytestmark = [
    pytest.mark.parametrize("players", [4, 5, 6]),
    pytest.mark.parametrize(
        "rules", [Rules(), Rules(stake=6, must_head=True, penalty_cap=9)], ids=["plain", "house"]
    ),
]


def moments(players, rules, length):
    """One random game, yielded after each dealing and each action."""
    rng = Random(players)
    game = Game(list("ABCDEF"[:players]), rules, rng.randrange(players), length)
    while not game.finished:
        deal = game.deal_shuffled(rng)
        yield game, deal
        while deal.to_act is not None:
            game.apply(rng.choice(deal.legal_actions()), stand_in=rng.random() < 0.1)
            yield game, deal


def redealt(deal, swaps):
    """The same table before any action, with some cards in other places."""
    hands, blind, turn_up = deal.layout
    *hands, blind = ([swaps.get(card, card) for card in pile] for pile in (*hands, blind))
    return Deal(hands, blind, turn_up, deal.dealer, deal.pot, deal.rules)


def played_cards(view):
    plays = [*view.trick, *(play for trick in view.tricks for play in trick.plays)]
    return [play.card for play in plays]


def test_counters_are_conserved(players, rules):
    outcomes = set()
    for game, deal in moments(players, rules, 1000):
        assert sum(game.balances) + game.pot == 0
        assert game.pot >= 0
        if result := deal.result:
            outcomes.add(result.outcome)
            assert sum(result.won) == (0 if result.outcome == "all_passed" else deal.pot)
            assert sum(result.payoffs) == 0
    assert (len(outcomes), game.pot) == (5, 0)


def test_no_card_is_in_two_places_or_lost(players, rules):
    for _, deal in moments(players, rules, 100):
        *seats, public = views(deal)
        taker = [view for view in seats if view.declarations[view.seat] is Call.BLIND]
        aside = taker[0].dealt if taker else deal.layout.blind
        held = [card for view in seats for card in view.hand]
        hands, blind, turn_up = deal.layout
        assert sorted([*held, *aside, *played_cards(public), public.face_up]) == sorted(
            {*(card for hand in hands for card in hand), *blind, turn_up}
        )


def test_a_record_replays_to_the_same_game_wherever_it_stops(players, rules):
    for game, deal in moments(players, rules, 8):
        record = write_record(game)
        again = read_record(record)
        assert views(again.deals[-1]) == views(deal)
        assert (again.counters, again.finished) == (game.counters, game.finished)
        assert again.stand_ins == game.stand_ins
        assert write_record(again) == record


def test_every_action_that_is_not_offered_is_refused_and_changes_nothing(players, rules):
    for _, deal in moments(players, rules, 8):
        untouched = copy.deepcopy(vars(deal))
        for action in (*Call, *PACK):
            if action not in deal.legal_actions():
                with pytest.raises(IllegalAction):
                    deal.apply(action)
        assert vars(deal) == untouched


def test_deals_that_differ_only_in_unseen_cards_give_equal_views(players, rules):
    rng, compared = Random(0), 0
    for _, deal in moments(players, rules, 150):
        seat = rng.choice([*range(players), None])
        view = deal.view(seat)
        seen = seen_by(seat, deal)
        unseen = [card for card in PACK if card not in seen]
        other = redealt(deal, dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True)))
        # The other cards may not allow the same play, or may themselves force something public.
        with suppress(IllegalAction):
            for action in deal.actions:
                if action is not Call.KEEP:
                    keep_unless(other, action)
                    other.apply(action)
            if deal.phase != "seven":
                keep_unless(other, None)
            if (other.phase, other.view(None).announcements) == (deal.phase, view.announcements):
                assert other.view(seat) == view
                compared += 1
    assert compared > 700


def seen_by(seat, deal):
    """Worked out from the deal, since a view that leaked a card would vouch for itself."""
    hands, blind, turn_up = deal.layout
    seen = {turn_up, *deal.actions}
    if Call.EXCHANGE in deal.actions:
        seen.add(SEVENS[turn_up.suit])
    for one, call in zip_longest(
        from_left_of(deal.dealer, deal.players), deal.actions[: deal.players]
    ):
        held = blind if call is Call.BLIND else hands[one]
        if one == seat:
            seen |= {*hands[one], *held}
        elif deal.result and deal.result.outcome in ("berlin", "mistigri") and call != "pass":
            swapped = Call.EXCHANGE in deal.actions
            final = [turn_up if swapped and card is SEVENS[turn_up.suit] else card for card in held]
            seen |= set(final) if combination(Hand(final)) else set()
    return seen


def keep_unless(deal, action):
    if deal.phase == "seven" and action is not Call.EXCHANGE:
        deal.apply("keep")


def test_a_kept_seven_shows_in_no_other_view(players, rules):
    compared = 0
    for _, deal in moments(players, rules, 300):
        if Call.KEEP not in deal.actions:
            continue
        public, holder = deal.view(None), deal.rewound(players).to_act
        seven = SEVENS[public.trumps]
        dealt = {public.turn_up, *deal.layout.blind, *sum(deal.layout.hands, ())}
        # A trump from the stock allows the same play, so only the choice to exchange is gone.
        spare = [card for card in PACK if card.suit is public.trumps and card not in dealt]
        if not spare or seven in played_cards(public) or public.announcements:
            continue
        other = redealt(deal, {seven: spare[0]})
        with suppress(IllegalAction):  # the spare trump may be bound to head a trick
            for action in deal.actions:
                if action is not Call.KEEP:
                    other.apply(action)
            if other.phase == deal.phase:
                for seat in {*range(players), None} - {holder}:
                    assert other.view(seat) == deal.view(seat)
                compared += 1
    assert compared > 100
