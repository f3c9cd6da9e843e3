"""Words a phrase in one language, from the gettext catalogues beside this file."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po

from klopfes.locale.phrase import Counted, Phrase, Spelt

LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch", "he": "עברית"}

Messages = dict[str, list[str]]
"""From the English text to its translation: one form, or the singular and the plural."""


class Language:
    """Call it with a `Phrase`, or with English text and its values."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.direction = "rtl" if code == "he" else "ltr"

    def __call__(self, text: str | Phrase, /, **values: object) -> str:
        phrase = text if isinstance(text, Phrase) else Phrase(text, **values)
        if isinstance(phrase, Counted):
            forms = self._messages.get(phrase.singular)
            wording = forms[self._locale.plural_form(phrase.n) != "one"] if forms else phrase.text
        else:
            wording = self._messages.get(phrase.text, [phrase.text])[0]
        return phrase.filled(wording, self._word)

    def number(self, amount: int) -> str:
        """Digits in threes. Babel's own formatting rounds at 28 digits, which a pot can pass."""
        return f"{amount:,}".replace(",", self._locale.number_symbols["latn"]["group"])

    @cached_property
    def browser_messages(self) -> Messages:
        return _read(Path(__file__).parent / self.code / "browser")

    @cached_property
    def _messages(self) -> Messages:
        return _read(Path(__file__).parent / self.code)

    @cached_property
    def _locale(self) -> Locale:
        return Locale.parse(self.code)

    def _word(self, value: object) -> str:
        if isinstance(value, Phrase):
            return self(value)
        if isinstance(value, Spelt):
            text = value.spelt(self.code)
        else:
            text = self.number(value) if type(value) is int else str(value)
        # Isolated, a Latin name, a card or a minus sign keeps its own direction.
        return f"\u2068{text}\u2069" if self.direction == "rtl" else text


@cache
def language(code: str) -> Language:
    if code not in LANGUAGES:
        raise ValueError(f"Klopfes speaks {', '.join(LANGUAGES)}, not {code!r}.")
    return Language(code)


def first_spoken(wishes: Iterable[str | None]) -> Language:
    """The first language that we speak among tags such as `fr-CH` or `he_IL.UTF-8`."""
    for wish in wishes:
        code = (wish or "").strip().lower().replace("_", "-").replace(".", "-").split("-")[0]
        code = "he" if code == "iw" else code  # older Android phones still say iw
        if code in LANGUAGES:
            return language(code)
    return language("en")


def _read(folder: Path) -> Messages:
    messages: Messages = {}
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                key = message.id if isinstance(message.id, str) else message.id[0]
                given = message.string or ""
                forms = [given] if isinstance(given, str) else list(given)
                if key and all(forms):
                    messages[key] = forms
    return messages
