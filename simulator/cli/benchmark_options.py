"""The options that the public benchmarks share."""

from pathlib import Path
from typing import Annotated, TypeAlias

from simulator.cli.options import option

DataDir: TypeAlias = Annotated[Path | None, option("Use the files already in this folder; download nothing.", "DIR")]
Cases: TypeAlias = Annotated[list[str] | None, option("Only this case. May be repeated.", "ID")]
