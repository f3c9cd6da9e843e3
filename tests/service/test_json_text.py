import importlib.util
import sys

import pytest

from klopfes.rules.actions import Call
from klopfes.rules.cards import Card


@pytest.mark.parametrize("with_orjson", [True, False])
def test_cards_calls_and_names_are_written_as_plain_text(monkeypatch, with_orjson):
    if not with_orjson:
        monkeypatch.setitem(sys.modules, "orjson", None)
    spec = importlib.util.find_spec("klopfes.service.json_text")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    data = {"legal": [Card("Ah"), Call.KNOCK], "forbidden": {Card("7s"): "נועה"}, "seat": None}
    written = '{"legal":["Ah","knock"],"forbidden":{"7s":"נועה"},"seat":null}'
    assert module.to_json(data) == written
