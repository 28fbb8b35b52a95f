import json
import socket
import stat
from dataclasses import replace

import httpx
import pytest
from web_support import TOKEN, serving

from bankdedup.db import embedded
from bankdedup.review import rosters

from support import amounts, bank_csv, plaid, statement

FEED = plaid([("a", "2026-05-04", "-4.50", "Coffee"), ("b", "2026-05-06", "900", "Invoice 12")])
STATEMENT = statement([("2026-05-04", "-4.50", "COFFEE"), ("2026-05-06", "900", "DEPOSIT")], "2026-05-01", "2026-05-31")
AMBIGUOUS = bank_csv([("03/04/2026", "-4.50", "Coffee")])
URL = "/api/deliveries"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "profiles").mkdir()
    for name in ("profiles/european.toml", "elsewhere.toml", "european-too"):
        (folder / name).write_text('date_order = "dmy"\n')
    return folder


@pytest.fixture(scope="module")
def client(database, folder):
    with serving(database, "--max-upload-mb", "1", cwd=folder) as client:
        yield client


def post(client, app, content, status=200, **parameters):
    response = client.post(URL, content=content, params={"application": app, **parameters})
    assert response.status_code == status, response.text
    return response.json()


def test_a_post_is_a_dry_run_unless_it_says_apply(client, connection, app):
    assert post(client, app, FEED)["after"] == {"rows": 2, "kept": 2, "flagged": 0}
    assert amounts(connection, app) == []
    assert post(client, app, FEED, apply=True)["status"] == "loaded"
    assert post(client, app, FEED, apply=True)["status"] == "unchanged"
    assert amounts(connection, app) == ["-4.50", "900.00"]


@pytest.mark.parametrize(("content", "status", "code"), [(FEED, 200, 0), (STATEMENT, 200, 0), (FEED[:-9], 422, 3)])
def test_the_command_and_the_route_agree(client, cli, app, tmp_path, content, status, code):
    path = tmp_path / "may.json"
    path.write_bytes(content)
    printed = cli("ingest", path, "--application", app, "--as-of", "2026-06-02", "--json", code=code).stdout
    assert [post(client, app, content, status, name=str(path), as_of="2026-06-02")] == json.loads(printed)


def test_a_forms_files_load_together_or_not_at_all(client, connection, app):
    files = [("files", ("feed.json", FEED)), ("files", ("may.json", STATEMENT))]
    fields = {"application": app, "apply": "true"}
    refused = client.post(URL, data=fields, files=[*files, ("files", ("../../empty.csv", b""))])
    assert refused.status_code == 422
    assert [each["file"] for each in refused.json()["refusals"]] == ["../../empty.csv"]
    assert amounts(connection, app) == []
    assert [each["file"] for each in client.post(URL, data=fields, files=files).json()["files"]] == [
        "feed.json",
        "may.json",
    ]
    assert amounts(connection, app) == ["-4.50", "900.00"]


@pytest.mark.parametrize(
    "parameters",
    [{"aplication": "acme"}, {"as_of": "soon"}, {"accept": "everything"}, {"apply": "perhaps"}, {"source": "a\0"}],
)
def test_a_bad_parameter_is_named(client, app, parameters):
    assert next(iter(parameters)) in json.dumps(post(client, app, FEED, 422, **parameters))


def test_a_roster_gives_all_its_reasons_and_each_can_be_accepted(client, connection, app):
    rosters.enrol(connection, app, "plaid", ["9999"], "expected")
    rosters.set_limit(connection, app, "plaid", 1)
    reasons = [each["reason"] for each in post(client, app, FEED, 409, apply=True)["refusals"]]
    assert sorted(reasons) == ["missing_account", "too_many_rows", "unknown_account"]
    assert len(post(client, app, FEED, 409, apply=True, accept=reasons[1:])["refusals"]) == 1
    assert amounts(connection, app) == []
    assert post(client, app, FEED, apply=True, accept=reasons)["status"] == "loaded"


def test_a_profile_is_text_or_a_saved_name_and_never_a_path(client, app, folder):
    post(client, app, AMBIGUOUS, 422)
    by_text, by_name = (post(client, app, AMBIGUOUS, profile=each) for each in ('date_order = "dmy"', "european"))
    assert by_text == by_name
    for path in ("elsewhere.toml", "european-too", "../elsewhere", str(folder / "elsewhere.toml")):
        assert "neither TOML" in post(client, app, AMBIGUOUS, 422, profile=path)["refusals"][0]["cause"]


def answer_to(client, head, body=b""):
    """The status of the answer to a request that is never finished."""
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=20) as channel:
        channel.sendall(f"POST {URL} HTTP/1.1\r\nHost: localhost\r\n{head}\r\n\r\n".encode() + body)
        return int(channel.recv(100).split()[1])


def test_the_token_and_the_size_are_judged_without_waiting_for_the_body(client):
    signed = f"Authorization: Bearer {TOKEN}\r\n"
    assert answer_to(client, "Content-Length: 500") == 401
    assert answer_to(client, "Authorization: Bearer wr\xf6ng\r\nContent-Length: 500") == 401
    assert answer_to(client, signed + "Content-Length: 9000000000") == 413
    assert (
        answer_to(client, signed + "Transfer-Encoding: chunked", (b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 17) == 413
    )


def test_a_client_that_sends_everything_first_still_hears_that_it_was_too_much(client, app):
    assert "1 MB" in post(client, app, b"x" * 8_000_000, 413)["detail"]
    assert client.post(URL, files={"files": b"x" * 2_000_000}).status_code == 413


def test_the_openapi_document_describes_the_route_and_needs_the_token(client):
    document = client.get("/openapi.json").json()
    operation = document["paths"][URL]["post"]
    assert {"409", "413", "422"} <= set(operation["responses"])
    assert {"application", "apply", "accept"} <= {each["name"] for each in operation["parameters"]}
    assert "refusals" in document["components"]["schemas"]["Outcome"]["properties"]
    assert httpx.get(client.base_url.join(f"/openapi.json?token={TOKEN}"), trust_env=False).status_code == 401


def test_waiting_uploads_go_when_the_server_stops_and_a_killed_ones_when_it_starts(database, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (left := tmp_path / "bankdedup-scratch-killed").mkdir(mode=0o700)
    (left / "files").mkdir()
    with serving(database) as client:
        client.post("/upload", data={"application": "acme"}, files={"files": ("feed.json", FEED)})
        assert not left.exists()
        assert FEED in [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert list(tmp_path.iterdir()) == []


def test_the_server_makes_a_private_token_and_outlives_its_connections(database, tmp_path, app):
    with serving(replace(database, home=tmp_path) if database.dsn else database, token="") as client:
        assert stat.S_IMODE(((tmp_path if database.dsn else database.home) / "token").stat().st_mode) == 0o600
        post(client, app, FEED, apply=True)
        if database.dsn:
            with database.connect() as connection:
                connection.execute(
                    "select pg_terminate_backend(pid) from pg_stat_activity where application_name = %s",
                    [f"bankdedup serve {database.schema}"],
                )
        else:
            embedded.stop(database.home)
        assert post(client, app, STATEMENT, apply=True)["status"] == "loaded"
