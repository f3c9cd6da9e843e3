import pytest

from klopfes import Deal
from klopfes.rules.cards import PACK
from klopfes.rules.notation import read_action, read_card, read_cards
from klopfes.rules.refusals import Unreadable


@pytest.mark.parametrize(
    "typed",
    [
        "Kd Qh Jd Ts",
        "KD qh jD tS",
        "Kd Qh Jd 10s",
        "Kd,Qh, Jd ,Ts,",
        "  Kd   Qh\tJd\u00a0Ts\r\n",
        "Kd; Qh; Jd; Ts",
        "K♦ Q♥ J♦ T♠",
        "K♦\ufe0f Q♥\ufe0f J♦\ufe0e 10♠\ufe0f",
        "K♢ Q❤\ufe0f J♢ 10♤",
        "R♦ D♥ V♦ 10♠",
        "r♦ d♥ v♦ 10♠",
        "K♦ D♥ B♦ 10♠",
        "♦K ♥D ♦B ♠10",
        "KdQhJdTs",
        "R♦\ufe0fD♥\ufe0fV♦\ufe0f10♠\ufe0f",
        "\u2068K♦ Q♥ J♦ 10♠\u2069 \u200f",
        ["kd", "D♥", " Jd ", "10S"],
    ],
)
def test_cards_read_the_same_however_they_are_typed(typed):
    assert read_cards(typed) == ("Kd", "Qh", "Jd", "Ts")


@pytest.mark.parametrize("language", ["en", "fr", "de", "he"])
def test_every_card_reads_back_as_each_language_shows_it(language):
    assert tuple(read_card(card.spelt(language)) for card in PACK) == PACK


@pytest.mark.parametrize("typed", ["Rc", "Dp", "vt", "Bk", "Dd", "DH"])
def test_a_french_or_german_index_with_a_suit_letter_is_ambiguous(typed):
    with pytest.raises(Unreadable, match=f'"{typed}" is ambiguous, because suit letters differ'):
        read_card(typed)


@pytest.mark.parametrize("typed", ["", "A", "♥", "6h", "1♥", "11h", "Ax", "A♥♥", "Ahh", 7, None])
def test_what_is_no_card_is_never_guessed_at(typed):
    with pytest.raises(Unreadable, match="is not a card of the pack"):
        read_card(typed)


@pytest.mark.parametrize(
    ("typed", "action"), [("KNOCK", "knock"), (" Pass ", "pass"), ("10♥\ufe0f", "Th"), ("V♣", "Jc")]
)
def test_an_action_is_read_in_any_case_and_spelling(typed, action):
    assert read_action(typed) == action


def test_a_deal_takes_typed_cards_and_actions_too():
    deal = Deal(["a♥, r♥, 7♣", "9S 8D 10C", "Qc Td 7s", "A♠ B♥ 8♣"], "ks 9h 9d", "D♠")
    for action in ("Knock", "KNOCK", "pass", "pass", "7♣", "10c"):
        deal.apply(action)
    assert deal.view(None).tricks == ((((0, "7c"), (1, "Tc")), 1),)
