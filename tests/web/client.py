"""A table's people as plain HTTP and socket clients."""

import json
import socket as tcp
import time
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

NAMES = ("Léa", "Sam", "Noa", "Max", "Ruth", "Eli")
PATIENCE = 30


def client_of(url, **options):
    # Loading certificates takes longer than most tests, and loopback needs none.
    return httpx.Client(base_url=url, verify=False, trust_env=False, timeout=PATIENCE, **options)


def refusal(response):
    assert response.json()["detail"]
    return response.status_code, response.json()["reason"]


def eventually(answer):
    deadline = time.monotonic() + PATIENCE
    while not (answered := answer()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return answered


def received(socket):
    return json.loads(socket.recv(PATIENCE))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        all(socket.recv(PATIENCE) for _ in range(1000))
    return closed.value.rcvd.code


class Visitor:
    """With no token, a spectator."""

    def __init__(self, http, code, token=None):
        self.http, self.code, self.token = http, code, token
        self.path = f"/api/tables/{code}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, route="", **options):
        return self.http.get(self.path + route, headers=self.headers, **options)

    def post(self, route, **body):
        return self.http.post(self.path + route, headers=self.headers, json=body or None)

    def do(self, route, **body):
        return self.post(route, **body).raise_for_status().json()

    def look(self):
        return self.get().raise_for_status().json()

    def other(self, token=None):
        return Visitor(self.http, self.code, token)

    def connect(self, **options):
        url = f"{str(self.http.base_url).rstrip('/').replace('http', 'ws', 1)}{self.path}/live"
        return connect(url, proxy=None, close_timeout=0.1, **{"max_queue": None} | options)

    @contextmanager
    def bare_socket(self):
        """One that greets, and then neither reads nor answers pings by itself."""
        with tcp.create_connection(("127.0.0.1", self.http.base_url.port), PATIENCE) as line:
            line.sendall(
                f"GET {self.path}/live HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n"
                "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
            assert line.recv(1024).startswith(b"HTTP/1.1 101")
            greeting = json.dumps({"token": self.token}).encode()
            line.sendall(bytes([0x81, 0x80 + len(greeting), 0, 0, 0, 0]) + greeting)
            yield line

    @contextmanager
    def socket(self, **greeting):
        with self.connect() as socket:
            socket.send(json.dumps({"token": self.token, **greeting}))
            yield socket


def gather(http, people=4, **settings):
    wanted = {"name": NAMES[0], "seats": max(people, 4), "length": 2, "pace": "instant"} | settings
    opened = http.post("/api/tables", json=wanted).raise_for_status().json()
    host = Visitor(http, opened["table"], opened["token"])
    guests = [host.other().do("/join", name=name)["token"] for name in NAMES[1:people]]
    return [host, *map(host.other, guests)]


def start(http, people=4, **settings):
    table = gather(http, people, **settings)
    table[0].do("/start")
    return table


def next_turn(people):
    """Who is to move and what they see; or, once the game is over, the first of them."""

    def found():
        seen = ((person, person.look()) for person in people)
        return next((pair for pair in seen if pair[1]["turn"] or pair[1]["finished"]), None)

    return eventually(found)


def play_out(people, choose=lambda legal: legal[0]):
    while True:
        person, sees = next_turn(people)
        if sees["finished"]:
            return sees
        person.do("/actions", turn=sees["turn"], action=choose(sees["legal"]))
