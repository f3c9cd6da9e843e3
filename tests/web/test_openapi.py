"""The OpenAPI document is complete and true, and no request that it suggests gets a 500."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import schemathesis

from tests.web.client import NAMES, gather, play_out, start

# These need a strategy that may have to be compiled first, and have tests of their own.
THINKING = "advice|hint|review"
CONFIG = """
# These would end a token, and with it the depth of all that follows.
[[operations]]
include-path-regex = "/(leave|reissue|transfer)$"
parameters = {{ "path.table" = "1", "path.sheet" = "1" }}
[[operations]]
include-path-regex = "^/api/tables/"
parameters = {{ "path.table" = "{host.code}" }}
headers = {{ Authorization = "Bearer {host.token}" }}
[[operations]]
include-path-regex = "^/api/sheets/"
parameters = {{ "path.sheet" = "{sheet}" }}
headers = {{ Authorization = "Bearer {token}" }}
"""
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection,unsupported_method"
)


@pytest.mark.slow
def test_schemathesis_finds_no_fault_at_a_real_table(http, server, tmp_path):
    [host] = gather(http, 1)
    sheet = http.post("/api/sheets", json={"players": NAMES[:4]}).raise_for_status().json()
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(host=host, **sheet))
    options = f"--checks {CHECKS} --phases coverage,fuzzing --max-examples 5 --seed 1 --no-shrink"
    run = subprocess.run(
        [
            *[sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"],
            *options.split(),
            *["--suppress-health-check", "all", "--exclude-path-regex", THINKING],
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert host.look()["status"] != "lobby"  # so it did get in
    assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 300


def test_the_answers_of_a_whole_game_fit_the_document(http):
    document = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    people = start(http, 2)

    def check(*routes):
        for route in routes:
            answer = people[0].get(route).raise_for_status()
            document[f"/api/tables/{{table}}{route}"]["GET"].validate_response(answer)

    play_out(people, lambda legal: check("") or legal[0])
    check("", "/deals", "/record", "/invite")


def test_the_document_names_every_field_of_a_snapshot_and_who_needs_a_token(http):
    document = http.get("/openapi.json").json()
    schemas, sees = document["components"]["schemas"], start(http, 1)[0].look()
    assert set(schemas["Snapshot"]["required"]) == set(sees)
    assert set(schemas["ShownDeal"]["required"]) == set(sees["play"])
    stranger = gather(http, 1)[0]
    for path, operations in document["paths"].items():
        if (
            path.startswith("/api/tables/")
            and "post" in operations
            and "requestBody" not in operations["post"]
        ):
            answer = http.post(path.format(table=stranger.code, seat=0))
            assert (answer.status_code == 401) == (
                operations["post"].get("security") == [{"token": []}]
            )


def test_the_manual_lists_every_route_of_tables_and_families(http):
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("http.md", "http-families.md"))
    for path, operations in http.get("/openapi.json").json()["paths"].items():
        short = path.replace("/api/tables/{table}", "T").replace("/api/families/{family}", "F")
        for method, operation in operations.items():
            if not {"coach", "scorekeeper", "private"} & set(operation.get("tags", [])):
                assert f"`{method.upper()} {short}" in manual
