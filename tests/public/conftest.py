import pytest

from tests.conftest import SHARED
from tests.stubs import GeminiStub, OpenAIStub

BFCL = SHARED / "data" / "bfcl-v3"
FUNCTIONCHAT = SHARED / "data" / "functionchat"


@pytest.fixture
def turnsim(turnsim):
    turnsim.monkeypatch.setenv("GEMINI_API_KEY", GeminiStub.key)
    turnsim.monkeypatch.setenv("OPENAI_COMPATIBLE_API_KEY", OpenAIStub.key)
    return turnsim


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test reads or fills the user's own cache, and none can reach a real address."""
    monkeypatch.setattr("simulator.public.downloads.user_cache_path", lambda *_, **__: tmp_path / "cache")
    for name in ("bfcl.catalog.ADDRESS", "bfcl.catalog.LIVE_ADDRESS", "functionchat.ADDRESS"):
        monkeypatch.setattr(f"simulator.public.{name}", "unreachable://data")
    return tmp_path / "cache"
