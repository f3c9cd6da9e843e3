"""Past a limit the answer is a clear 4xx, never a 500."""

import json
import re
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from klopfes.service import limits
from klopfes.web.rate_limits import address_of
from tests.serving import Server
from tests.web.client import (
    Visitor,
    client_of,
    close_code,
    gather,
    play_out,
    received,
    refusal,
    start,
)

GOOD = {"name": "Léa", "seats": 4, "length": 8}
JSON = {"Content-Type": "application/json"}
# The same server with limits that a test can reach quickly.
STRICTER = """
from klopfes.service import limits
limits.REQUESTS_PER_ADDRESS = limits.Rate(200, 1)
limits.NEW_TABLES_PER_ADDRESS = limits.Rate(3, 1)
limits.WRONG_CODES_PER_ADDRESS = limits.Rate(5, 1)
limits.SOCKETS_PER_ADDRESS = 3
limits.BODY_SECONDS = limits.FIRST_MESSAGE_SECONDS = limits.HEADER_SECONDS = 2
limits.PING_SECONDS = limits.UNREAD_SECONDS = 2
from klopfes.cli import main
main()
"""


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("strict"), command=[sys.executable, "-c", STRICTER]
    ) as server:
        yield server
    assert "Traceback" not in server.log


def household(server, address):
    """Loopback is a trusted proxy, so this header says where a request comes from."""
    return client_of(server.url, headers={"X-Forwarded-For": address})


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"name": ""}, "give a name"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "\ud800"}, "name"),
        ({"name": None}, "name"),
        ({"seats": 3}, "4 to 6"),
        ({"seats": True}, "4 to 6"),
        ({"seats": "4"}, "4 to 6"),
        ({"length": 0}, "1 to 1,000"),
        ({"length": 1001}, "1 to 1,000"),
        ({"length": float("nan")}, "1 to 1,000"),
        ({"length": 10**4000}, "1 to 1,000"),
        ({"rules": {"stake": 4}}, "multiple of 3"),
        ({"rules": {"stake": "0"}}, "multiple of 3"),
        ({"rules": {"stake": -3}}, "positive"),
        ({"rules": {"stake": 3.0}}, "whole"),
        ({"rules": {"stake": "٣"}}, "whole"),
        ({"rules": {"stake": 3 * 10**30}}, "30 digits"),
        ({"rules": {"penalty_cap": "5"}}, "penalty cap"),
        ({"rules": {"must_head": 1}}, "rules.must_head"),
        ({"rules": {"steak": 3}}, '"rules.steak" is unknown'),
        ({"rules": []}, "rules"),
        ({"pace": "brisk"}, "instant"),
        ({"grace": 0}, "grace"),
        ({"bots": "genius"}, "steady"),
        ({"\x1b[2J": 1}, "\\x1b[2J"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_value_is_named(http, change, told):
    answer = http.post("/api/tables", content=json.dumps(GOOD | change), headers=JSON)
    assert answer.status_code == 422
    assert told in answer.json()["detail"]
    assert len(answer.text) < 300


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        (b"", (400, "not_json")),
        (b"{", (400, "not_json")),
        (b"[]", (400, "not_json")),
        (b"null", (400, "not_json")),
        (b'{"name": "\xe9"}', (400, "not_json")),
        (b'{"length": %s}' % (b"9" * 9000), (400, "not_json")),
        (("[" * 5000).encode("utf-16"), (400, "not_json")),
        (b"[" * 9000, (400, "too_deep")),
        (b'{"a":' * 9 + b"1" + b"}" * 9, (400, "too_deep")),
        (b" " * (limits.BODY_BYTES + 1), (413, "too_large")),
        (b"{}", (422, "invalid")),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_body_is_refused(http, body, refused):
    assert refusal(http.post("/api/tables", content=body, headers=JSON)) == refused


@pytest.mark.parametrize(
    ("body", "kind", "refused"),
    [
        ('{"turn": "%s", "action": "knock"}', "text/plain", (400, "not_json")),
        ('{"turn": "%s", "action": "knock"', "application/json", (400, "not_json")),
        ('["%s", "knock"]', "application/json", (400, "not_json")),
        ('{"turn": "%s"}', "application/json", (422, "invalid")),
        ('{"turn": "%s", "action": 1}', "application/json", (422, "invalid")),
        ('{"turn": "%s", "action": "knock", "seat": 1}', "application/json", (422, "invalid")),
    ],
)
def test_a_bad_move_is_refused_like_any_other_body_and_keeps_the_turn(http, body, kind, refused):
    lea, *_ = start(http)
    turn = lea.look()["turn"]

    def send(content, kind):
        headers = {"Content-Type": kind, "Authorization": f"Bearer {lea.token}"}
        return http.post(f"/api/tables/{lea.code}/actions", content=content, headers=headers)

    assert refusal(send(body % turn, kind)) == refused
    good = json.dumps({"turn": turn, "action": "knock"})
    assert send(good, "application/json; charset=utf-8").json() == {"ok": True}


def test_brackets_in_a_name_are_no_nesting(http):
    assert gather(http, 1, name='\\"[{' * 10)[0].look()["players"][0]["name"] == '\\"[{' * 10


def test_a_large_body_is_refused_also_when_it_does_not_say_its_length(http):
    chunks = (b" " * 1000 for _ in range(200))
    assert refusal(http.post("/api/tables", content=chunks, headers=JSON)) == (413, "too_large")


def test_a_form_on_another_site_cannot_open_a_table(http):
    answer = http.post(
        "/api/tables", content=json.dumps(GOOD), headers={"Content-Type": "text/plain"}
    )
    assert refusal(answer) == (400, "not_json")


def test_huge_headers_are_refused(http):
    padding = {"X-Padding": "x" * 5 * limits.HEADER_BYTES}
    assert http.get("/healthz", headers=padding).status_code == 400


def test_a_request_or_socket_that_never_finishes_is_dropped(strict):
    with (
        socket.create_connection(("127.0.0.1", strict.port), timeout=30) as half_a_body,
        socket.create_connection(("127.0.0.1", strict.port), timeout=30) as half_a_head,
        client_of(strict.url) as http,
        Visitor(http, "1").connect() as silent,
    ):
        half_a_body.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        half_a_head.sendall(b"POST /api/tab")
        assert half_a_body.recv(12) == b"HTTP/1.1 408"
        assert half_a_head.recv(12) == b""
        assert close_code(silent) == 4408


def test_a_socket_that_died_silently_shows_its_player_as_away(strict):
    with client_of(strict.url) as http:
        [lea] = start(http, 1, grace=1)
    with lea.bare_socket() as asleep, lea.other().socket() as screen:
        assert asleep.recv(1)
        assert any(received(screen)["players"][0]["away"] for _ in range(5))


def ask_for_100_mb_of_pongs(line):
    for _ in range(800):
        line.sendall((b"\x89\xfd\0\0\0\0" + b"." * 125) * 1000)


def test_a_client_that_stops_reading_is_no_longer_heard_and_holds_nobody_up(http):
    people = start(http, length=1)
    with people[0].other().bare_socket() as deaf:
        deaf.settimeout(1)
        with pytest.raises(TimeoutError):
            ask_for_100_mb_of_pongs(deaf)
        assert play_out(people)["finished"]


def test_a_client_that_stops_reading_is_dropped_in_the_end(strict):
    with client_of(strict.url) as http:
        [lea] = gather(http, 1)
    with lea.bare_socket() as deaf, pytest.raises(ConnectionError):
        ask_for_100_mb_of_pongs(deaf)


def test_guessing_codes_is_throttled_but_those_who_are_seated_play_on(strict):
    with household(strict, "192.0.2.1") as home, household(strict, "192.0.2.2") as neighbour:
        [lea] = start(home, 1)
        assert [Visitor(home, guess).get().status_code for guess in range(7)] == [404] * 5 + [
            429
        ] * 2
        # A right guess must now look like a wrong one.
        for guess in (Visitor(home, "1", "x"), lea.other(), lea.other("x")):
            assert refusal(answer := guess.get()) == (429, "too_many_guesses")
            assert int(answer.headers["retry-after"]) > 0
        lea.do("/actions", turn=lea.look()["turn"], action="knock")
        assert Visitor(neighbour, lea.code).look()["table"] == lea.code


def test_guessing_by_socket_is_throttled_too(strict):
    codes = []
    with client_of(strict.url) as http:
        for guess in range(6):
            with Visitor(http, guess).connect(
                additional_headers={"X-Forwarded-For": "192.0.2.3"}
            ) as s:
                s.send('{"token": null}')
                codes.append(close_code(s))
    assert codes == [4404] * 5 + [4429]


def test_floods_of_tables_sockets_and_requests_are_refused(strict):
    with household(strict, "192.0.2.4") as http, ExitStack() as tabs:
        [lea] = gather(http, 1)
        assert [http.post("/api/tables", json=GOOD).status_code for _ in range(3)] == [
            200,
            200,
            429,
        ]
        from_home = {"additional_headers": {"X-Forwarded-For": "192.0.2.4"}}
        for _ in range(3):
            (tab := tabs.enter_context(lea.connect(**from_home))).send("{}")
            received(tab)
        assert close_code(tabs.enter_context(lea.connect(**from_home))) == 4429
        answers = [http.get("/healthz") for _ in range(200)]
        assert answers[0].is_success
        assert refusal(answers[-1]) == (429, "too_many_requests")


def test_no_rate_limit_lifts_the_limits_of_an_address(http):
    guesses = range(limits.WRONG_CODES_PER_ADDRESS.at_once + 5)
    assert {Visitor(http, guess).get().status_code for guess in guesses} == {404}
    for _ in range(limits.NEW_TABLES_PER_ADDRESS.at_once + 5):
        gather(http, 1)


def test_a_household_counts_as_one_address_also_over_ipv6():
    def address(host):
        return address_of({"client": (host, 1)})

    assert address("2001:db8:0:1::a") == address("2001:db8:0:1:f::b") != address("2001:db8:0:2::a")
    assert address("::ffff:192.0.2.1") == address("192.0.2.1") != address("::ffff:192.0.2.2")


def test_the_docs_give_every_limit_as_it_is():
    text = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    for name in filter(str.isupper, vars(limits)):
        [row] = [line for line in text.splitlines() if f"`{name}`" in line]
        limit = getattr(limits, name)
        stated = re.findall(r"\d+", row.split("|")[2].replace(",", ""))
        assert tuple(map(int, stated)) == (limit if isinstance(limit, tuple) else (limit,)), name
