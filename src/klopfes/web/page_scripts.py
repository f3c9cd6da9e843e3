"""The messages that one page's scripts can ask for. Sending only those keeps a visit small."""

import re
from functools import cache
from pathlib import Path

from klopfes.locale.language import Language, Messages

_PAGES = Path(__file__).parent / "static/js/pages"
_IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+\.js)"')
_TEXT = re.compile(r'\btn?\(\s*"([^"\\]*)"')


def messages_for(language: Language, script: str) -> Messages:
    """`script` names a file in js/pages. A text that needs escaping is always sent."""
    texts = _texts_of(script)
    messages = language.browser_messages.items()
    return {text: forms for text, forms in messages if text in texts or _needs_escaping(text)}


def _needs_escaping(text: str) -> bool:
    return '"' in text or "\\" in text or not text.isprintable()


@cache
def _texts_of(script: str) -> frozenset[str]:
    sources: dict[Path, str] = {}
    waiting = [_PAGES / "site.js", _PAGES / f"{script}.js"]
    while waiting:
        path = waiting.pop().resolve()
        # A JSDoc import may name a file of types, which has no script.
        if path not in sources and path.exists():
            sources[path] = path.read_text("utf-8")
            waiting += [path.parent / name for name in _IMPORT.findall(sources[path])]
    return frozenset(_TEXT.findall("\n".join(sources.values())))
