"""The suites that come with turnsim."""

from pathlib import Path

from fake_tools.values import unknown
from simulator.errors import BadInput

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them at its top.
FOLDER = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent / "scenarios"


def bundled_suite(name: str) -> Path:
    names = sorted(path.name for path in FOLDER.iterdir() if path.is_dir())
    if name not in names:
        raise BadInput(f"{unknown('suite', name, names)} (one of {', '.join(names)})")
    return FOLDER / name
