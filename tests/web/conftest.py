import pytest

from tests.serving import Server
from tests.web.client import client_of


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so leave it running. Whatever the tests send, it must log no traceback."""
    with Server(tmp_path_factory.mktemp("server"), "--no-rate-limit") as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def http(server):
    with client_of(server.url) as client:
        yield client
