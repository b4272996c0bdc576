import hashlib

import pytest

from simulator.errors import BadInput
from simulator.public.downloads import DataFile, DataFolder
from tests.conftest import needs_shared
from tests.public.conftest import BFCL, FUNCTIONCHAT
from tests.stubs import Raw
from tests.stubs.server import Stub

DATA = b'{"id": 1}\n{"id": 2}\n'


class FileServer(Stub):
    def read(self, asked):
        pass


def pinned(server):
    return DataFile("answers/rows.json", f"{server.origin}/rows", "r1", len(DATA), 2, hashlib.sha256(DATA).hexdigest())


def test_a_file_is_fetched_once_through_a_redirect_and_verified_every_time(cache):
    folder = DataFolder("data", None)
    with FileServer(Raw(status=302, headers={"location": "/moved"}), Raw(DATA)) as server:
        assert folder.read(pinned(server)) == folder.read(pinned(server)) == DATA
        (cache / "data/answers/rows.json").write_bytes(DATA[:10])
        with pytest.raises(BadInput, match=r"and 2 rows, got \w+ and 1 rows\. Delete it"):
            folder.read(pinned(server))
    assert [asked.path for asked in server.requests] == ["/rows", "/moved"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Raw(DATA.replace(b"2", b"3")), "did not send the pinned file"),
        (Raw(DATA * 2), "sent more than"),
        (Raw(DATA, delivery="cut"), "Cannot download"),
        (Raw(delivery="drop"), "Cannot download"),
        (Raw(b"Gone", 404), "HTTP 404"),
    ],
)
def test_a_bad_download_leaves_nothing_and_the_next_try_works(cache, reply, cause):
    folder = DataFolder("data", None)
    with FileServer(reply, Raw(DATA)) as server:
        with pytest.raises(BadInput, match=cause):
            folder.read(pinned(server))
        assert not cache.exists()
        assert folder.read(pinned(server)) == DATA


def test_nothing_is_downloaded_into_a_folder_that_the_user_named(tmp_path):
    with FileServer(Raw(DATA)) as server, pytest.raises(BadInput, match="no such file"):
        DataFolder("data", tmp_path).read(pinned(server))
    assert server.count == 0


@needs_shared
@pytest.mark.parametrize(
    ("command", "address", "data", "files"),
    [
        (["bfcl", "run", "--smoke", "--model", "reference"], "bfcl.catalog.ADDRESS", BFCL, 5),
        (["functionchat", "prepare", "--set", "dialog"], "functionchat.ADDRESS", FUNCTIONCHAT, 2),
    ],
)
def test_a_command_fetches_only_what_it_needs(turnsim, command, address, data, files):
    with FileServer(answer=lambda asked: Raw((data / asked.path[1:]).read_bytes())) as server:
        turnsim.monkeypatch.setattr(f"simulator.public.{address}", server.origin)
        assert [turnsim(*command).status for _ in range(2)] == [0, 0]
    assert server.count == files
