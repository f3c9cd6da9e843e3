"""Writes plain data as compact JSON."""

try:
    import orjson
except ImportError:  # not every Python has a wheel, and the pocket edition saves the download
    from pydantic_core import to_json as _dumps
else:

    def _dumps(data: object) -> bytes:  # type: ignore[misc]
        # Ten times as fast as pydantic on a snapshot, and a move is written once for each reader.
        return orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)  # a card may be a key


def to_json(data: object) -> str:
    """Whole numbers must fit in 64 bits, so send amounts as text."""
    return _dumps(data).decode()
