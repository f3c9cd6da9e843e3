import pytest

from klopfes.locale.language import first_spoken, language
from klopfes.locale.names import printable
from klopfes.locale.phrase import Counted, Phrase
from klopfes.rules.notation import read_cards


@pytest.mark.parametrize(
    ("code", "indices"), [("fr", "A♠ R♠ D♠ V♠"), ("de", "A♠ K♠ D♠ B♠"), ("en", "A♠ K♠ Q♠ J♠")]
)
def test_cards_take_the_indices_of_the_language(code, indices):
    assert language(code)(Phrase("{cards}", cards=read_cards("As Ks Qs Js"))) == indices


def test_an_amount_keeps_every_digit():
    assert language("de").number(-(10**30) - 1) == "-1" + ".000" * 9 + ".001"


def test_french_counts_zero_as_singular_and_german_does_not():
    none = Counted("{n} counter", "{n} counters", 0)
    assert (language("fr")(none), language("de")(none), str(none)) == (
        "0 jeton",
        "0 Marken",
        "0 counters",
    )


def test_a_value_in_a_hebrew_sentence_keeps_its_own_direction():
    assert language("he")("{name}", name="Léa") == "\u2068Léa\u2069"


def test_braces_in_a_name_are_not_placeholders():
    assert language("fr")("{name}", name="{name.__class__}") == "{name.__class__}"


@pytest.mark.parametrize(
    ("wishes", "code"),
    [([None, "it", "fr-CH"], "fr"), (["he_IL.UTF-8"], "he"), (["iw"], "he"), (["C"], "en")],
)
def test_the_first_language_that_we_speak_is_chosen(wishes, code):
    assert first_spoken(wishes).code == code


def test_control_and_direction_characters_are_spelt_out():
    assert printable("Léa\x1b[2J\u202eנועה") == "Léa\\x1b[2J\\u202eנועה"
