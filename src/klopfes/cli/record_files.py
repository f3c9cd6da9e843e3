"""Records on disk, for the commands that read or keep one."""

import os
import sys
from pathlib import Path

from klopfes.cli.terminal import Terminal
from klopfes.locale.names import printable
from klopfes.locale.phrase import Phrase
from klopfes.rules.game import Game
from klopfes.rules.record import read_record, write_record
from klopfes.rules.record_text import MOST_BYTES
from klopfes.rules.refusals import BadRecord


def load(file: str | Path, terminal: Terminal) -> Game:
    """The game in a file, `-` being standard input. Any fault ends the command with one line."""
    try:
        return read_record(_beginning(file))
    except (BadRecord, OSError) as cause:
        fault = cause.phrase if isinstance(cause, BadRecord) else _unreadable(file, cause)
        if file != "-":
            fault = Phrase("{place}: {fault}", place=printable(str(file)), fault=fault)
        terminal.fail(fault)


def _unreadable(file: str | Path, cause: OSError) -> Phrase:
    if isinstance(cause, FileNotFoundError):
        return Phrase("There is no such file.")
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir can itself raise)
        return Phrase("This is a folder, not a record.")
    return Phrase("The file cannot be read: {cause}.", cause=cause.strerror)


def _beginning(file: str | Path) -> bytes:
    """Just enough to tell that a file is over the limit, however large it is."""
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
    with Path(file).open("rb") as opened:
        return opened.read(MOST_BYTES + 1)


def save(game: Game, path: Path) -> None:
    """All or nothing, so that an interruption leaves the previous record whole."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(write_record(game).encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
