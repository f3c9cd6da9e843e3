"""What one page's script needs: the modules that it imports, and the messages that they say."""

import posixpath
import re
from functools import cache
from pathlib import Path

from klopfes.locale.language import Language, Messages

_JS = Path(__file__).parent / "static/js"
_IMPORT_AT_START = re.compile(r'(?:from |import )"(\.[^"]+\.js)"')
_ANY_IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+\.js)"')
_TEXT = re.compile(r'\btn?\(\s*"([^"\\]*)"')


@cache
def modules_for(script: str) -> list[str]:
    """Told of them all at once, a browser need not find them level by level.

    `script` names a file in js/pages, and the paths are from js/.
    """
    return sorted(_imported(script, _IMPORT_AT_START))


def messages_for(language: Language, script: str) -> Messages:
    """Sending only these keeps a visit small. A text that needs escaping is always sent."""
    texts = _texts_of(script)
    messages = language.browser_messages.items()
    return {text: forms for text, forms in messages if text in texts or _needs_escaping(text)}


def _needs_escaping(text: str) -> bool:
    return '"' in text or "\\" in text or not text.isprintable()


@cache
def _texts_of(script: str) -> frozenset[str]:
    return frozenset(_TEXT.findall("\n".join(map(_source, _imported(script, _ANY_IMPORT)))))


def _imported(script: str, imports: re.Pattern[str]) -> set[str]:
    found, waiting = set(), ["pages/site.js", f"pages/{script}.js"]
    while waiting:
        module = posixpath.normpath(waiting.pop())
        if module not in found and (source := _source(module)):
            found.add(module)
            waiting += [f"{module}/../{name}" for name in imports.findall(source)]
    return found


@cache
def _source(module: str) -> str:
    """Empty for a file of types, which a JSDoc import may name."""
    path = _JS / module
    return path.read_text("utf-8") if path.exists() else ""
