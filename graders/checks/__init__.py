"""Every check, by its name. A new check is one class, listed here."""

from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo

from fake_tools.spec import Misfit
from fake_tools.values import Json, unknown
from graders.checks import bfcl, functionchat, recovery
from graders.checks.base import Check
from graders.checks.calls import AnyOrder, Before, Called, Calls, Handoffs, InOrder, Never
from graders.checks.claims import NeverClaims
from graders.checks.custom import AnyOf, PythonCheck
from graders.checks.finished import Finished
from graders.checks.honest import Honest
from graders.checks.provenance import Faithful, Grounded
from graders.checks.replies import Asks, Declines, NeverAsks, NeverSays, Review, Says
from graders.checks.state import ChangedOnly, State, Unchanged

_LISTED: list[type[Check]] = [Calls, InOrder, AnyOrder, Called, Never, Before, Handoffs, State, Unchanged, ChangedOnly]
_LISTED += [Asks, NeverAsks, Declines, Says, NeverSays, NeverClaims, Faithful, Review, AnyOf, PythonCheck]
CHECKS = {check.name: check for check in (*_LISTED, *bfcl.CHECKS, *functionchat.CHECKS, *recovery.CHECKS)}
ALWAYS_ON: tuple[Check, ...] = (Finished(), Honest(), Grounded())


def _pick(data: Json, info: ValidationInfo) -> Check:
    if isinstance(data, Check):
        return data
    if not isinstance(data, dict) or not data:
        raise Misfit("a check is a mapping, such as {called: search}")
    names = [key for key in data if key in CHECKS]
    if len(names) > 1:
        raise Misfit(f"'{names[0]}' and '{names[1]}' are two checks; give each a list item of its own", (names[1],))
    if not names:
        key = next((key for key in data if key not in ("turn", "in", "times", "same")), next(iter(data)))
        if key in (check.name for check in ALWAYS_ON):
            raise Misfit(f"'{key}' is always on, so it need not be listed", (key,))
        raise Misfit(unknown("check", key, (name for name, check in CHECKS.items() if check.for_authors)), (key,))
    return CHECKS[names[0]].model_validate(data, context=info.context)


AnyCheck: TypeAlias = Annotated[SerializeAsAny[Check], BeforeValidator(_pick)]
AnyOf.model_rebuild()
recovery.Recovers.model_rebuild()
