from concurrent.futures import ThreadPoolExecutor

import pytest

from klopfes import read_record
from tests.web.client import Visitor, gather, next_turn, play_out, refusal, start


@pytest.mark.parametrize(("people", "seats"), [(1, 4), (3, 5), (6, 6)])
def test_any_mix_of_people_and_bots_plays_a_game_whose_record_replays(http, people, seats):
    stake = 3 * 10**20
    table = start(http, people, seats=seats, rules={"stake": str(stake), "must_head": True})
    spectator = table[0].other()
    assert refusal(spectator.get("/record")) == (409, "not_finished")
    end = play_out(table)
    download = spectator.get("/record")
    game = read_record(download.content)
    assert (game.finished, game.rules.stake, game.rules.must_head) == (True, stake, True)
    assert list(map(str, game.balances)) == end["balances"]
    assert spectator.get("/deals").json()["balances"] == end["balances"]
    assert download.headers["content-disposition"].startswith("attachment")


def test_a_table_takes_nobody_once_it_is_full_or_started(http):
    assert refusal(gather(http, 4)[0].other().post("/join", name="Eli")) == (409, "full")
    assert refusal(start(http, 1)[0].other().post("/join", name="Eli")) == (409, "started")


def test_of_many_who_join_at_once_each_seat_goes_to_one(http):
    door = gather(http, 1)[0].other()
    with ThreadPoolExecutor(8) as crowd:
        answers = list(crowd.map(lambda _: door.post("/join", name="Sam"), range(8)))
    assert sorted(answer.json()["seat"] for answer in answers if answer.is_success) == [1, 2, 3]


def test_only_a_seats_token_shows_its_hand_or_moves_for_it(http):
    lea, sam = start(http, 2)
    [stranger] = gather(http, 1)
    move = {"turn": lea.look()["turn"], "action": "knock"}
    spectator = lea.other()
    assert [spectator.look()[key] for key in ("seat", "hand", "legal", "turn")] == [
        None,
        [],
        [],
        None,
    ]
    assert (sam.look()["turn"], sam.look()["legal"]) == (None, [])
    assert refusal(spectator.post("/actions", **move)) == (401, "bad_token")
    assert refusal(lea.other(stranger.token).post("/actions", **move)) == (401, "bad_token")
    assert refusal(lea.other("Lea").get()) == (401, "bad_token")
    assert refusal(sam.post("/actions", **move)) == (409, "stale")
    assert refusal(sam.post("/end")) == (403, "not_host")
    assert spectator.get(params={"token": lea.token}).json()["hand"] == []
    lea.do("/actions", **move)


def test_a_double_tap_plays_once(http):
    lea, *_ = start(http)
    move = {"turn": lea.look()["turn"], "action": "knock"}
    with ThreadPoolExecutor(8) as taps:
        answers = list(taps.map(lambda _: lea.post("/actions", **move).status_code, range(8)))
    assert sorted(answers) == [200] + [409] * 7
    assert lea.look()["play"]["declarations"] == ["knock", None, None, None]


def test_an_illegal_move_names_its_rule_in_the_readers_language(http):
    lea, sam = start(http, 2)
    lea.do("/actions", turn=lea.look()["turn"], action="blind")
    http.headers["Accept-Language"] = "de-CH, en;q=0.5"
    answer = sam.post("/actions", turn=sam.look()["turn"], action="blind")
    assert refusal(answer) == (409, "blind_taken")
    assert "Der Blind" in answer.json()["detail"]


def test_the_host_sets_up_runs_and_ends_an_evening(http):
    lea, sam = gather(http, 2, rules={"stake": 6})
    lea.do("/settings", seats=5, length=9, rules={"penalty_cap": "12"})
    assert sam.look()["settings"]["rules"] == {
        "stake": "6",
        "must_head": False,
        "penalty_cap": "12",
    }
    lea.do("/settings", rules={"penalty_cap": None})
    assert sam.look()["settings"]["rules"]["penalty_cap"] is None
    watching = lea.other().do("/watch", name="Ruth")
    ruth = lea.other(watching["token"])
    lea.do("/seats/2", watcher=watching["watcher"])
    lea.do("/seats/3", bot="easy")
    lea.do("/seats/1", free=True)
    lea.do("/order", order=[2, 1, 0, 3, 4])
    sam.do("/leave")
    lea.do("/start")
    assert next_turn([lea, ruth])[0] is ruth
    ruth.do("/pause", paused=True)
    assert lea.look()["paused"] == {"by": "Ruth"}
    lea.do("/pause", paused=False)
    ruth.do("/return")
    ruth.do("/ready", deal=0)
    ruth.do("/reactions", reaction="mazel_tov")
    lea.do("/end")
    assert play_out([lea, ruth])["deal"] == 0
    lea.do("/rematch", game=0)
    assert refusal(lea.post("/rematch", game=0)) == (409, "stale")
    assert len(read_record(lea.get("/record?game=0").content).deals) == 1
    assert lea.get("/deals").json()["deals"] == []


def test_a_private_link_keeps_its_key_out_of_request_urls(http):
    lea, sam = start(http, 2)
    for link in (sam.do("/transfer"), lea.do("/seats/1/reissue")):
        page, key = link["url"].split("#key=")
        assert page.endswith(f"/t/{lea.code}")
    claimed = lea.other().do("/claim", key=key)
    assert len(lea.other(claimed["token"]).look()["hand"]) == 3
    assert refusal(sam.get()) == (401, "bad_token")


def test_an_unknown_address_gets_a_page_or_json_as_fits(http):
    assert refusal(Visitor(http, "123").get()) == (404, "no_table")
    assert refusal(http.get("/api/nothing")) == (404, "no_route")
    assert refusal(http.delete("/api/tables")) == (405, "wrong_method")
    for path in ("/nothing", "/docs", "/redoc"):
        page = http.get(path)
        assert (page.status_code, page.headers["content-type"][:9]) == (404, "text/html")
