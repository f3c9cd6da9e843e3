"""Commands on forbidden folders, and on full or read-only disks. Needs root, on Linux."""

import re
import shlex
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.cli.test_paths import COMMANDS, folder, words  # noqa: F401
from tests.serving import KLOPFES, Server
from tests.web.client import client_of

# Root, but bound by the permissions of files as any user is.
AS_A_USER = ("setpriv", "--bounding-set", "-dac_override,-dac_read_search", *KLOPFES)
FILL = "{ cat /dev/zero >disk/filler; } 2>/dev/null"
READ_ONLY = "mount -o remount,ro disk"


def with_a_small_disk(prepare, command):
    """The disk is mounted at `disk`, where only this command sees it."""
    script = f"mkdir -p disk; mount -t tmpfs -o size=2m disk disk || exit 9; {prepare}; {command}"
    return run("unshare", "--mount", "sh", "-c", script)


def run(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(command, input="", text=True, timeout=300, **options)


def assert_one_line(ended):
    complaint = re.sub(r"(?m)^\w+: \d+%\n", "", ended.stderr)  # a slow run also tells its progress
    assert (ended.returncode, complaint.count("\n")) == (1, 1), ended.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_folder_that_one_may_not_enter(command, tmp_path):
    (tmp_path / "locked").mkdir(mode=0)
    assert_one_line(run(*AS_A_USER, *words(command, "locked/x")))


@pytest.mark.parametrize("fault", [FILL, READ_ONLY])
@pytest.mark.parametrize(
    "command",
    [
        "serve --port 0 --data disk/x",
        "backup disk/x --data good",
        "play disk/x",
        "play --data disk",
    ],
)
def test_a_disk_that_takes_nothing(command, fault):
    assert_one_line(with_a_small_disk(fault, shlex.join([*KLOPFES, *words(command)])))


@pytest.mark.parametrize("fault", [FILL, READ_ONLY])
def test_a_backup_from_such_a_disk_holds_what_a_killed_server_had_answered(fault, tmp_path):
    with Server(tmp_path / "live") as server, client_of(server.url) as http:
        http.post("/api/sheets", json={"players": list("ABCD")}).raise_for_status()
        server.kill()
    backup = shlex.join([*KLOPFES, *words("backup copy --data disk")])
    ended = with_a_small_disk(f"cp live/data/*.sqlite live/data/*-wal disk; {fault}", backup)
    assert ended.stdout == "Saved 0 families, 0 tables and 1 score sheet in copy\n", ended.stderr
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT count(*) FROM sheets").fetchone() == (1,)


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "--version",
        "serve --port 0 --data good",
        "backup copy --data good",
        "host-link --data good",
        "play file",
        "replay file",
        "replay file --json",
        "advise Ah Kh 7c --turn-up Qh",
        "simulate --deals 10",
        "arena easy steady --deals 8 --json",
    ],
)
def test_output_that_cannot_be_written(command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        assert_one_line(run(*KLOPFES, *words(command), stdout=full))
        assert run(*KLOPFES, *words(command), stdout=full, stderr=full).returncode == 1
