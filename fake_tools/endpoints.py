"""How a scenario names a real service. `${NAME}` is read from the environment when a call is made, and never stored."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from fake_tools.spec import Misfit, Name, Python, Spec, Text
from fake_tools.values import Json, leaves

VARIABLE = re.compile(r"\$\{(\w+)\}")
# The host is whole, and a path or a query has begun, before anything that a model wrote.
_FIXED_HOST = re.compile(r"(?:https?://|(?=\$\{))(?:\$\{\w+\}|[^/?#@{}\\\s])+(?:[/?]|\Z)", re.IGNORECASE)
_SECRET_NAME = re.compile(r"authorization|cookie|passw|secret|token|api[-_]?key|\Akey\Z", re.IGNORECASE)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_SET_BY_HTTP = ("host", "content-length", "transfer-encoding")

Method = Annotated[
    Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda v: v.upper() if isinstance(v, str) else v)
]


class Address(Spec):
    url: Name | None = None
    """An HTTP endpoint. {{ args.name }} may stand in its path or query, and never in its host."""
    method: Method | None = None
    """POST unless given; GET for reading the state."""
    body: Json = None
    """The JSON body, or an MCP tool's arguments, where these are not simply the call's arguments."""
    headers: dict[str, Text] = {}
    mcp: Name | None = None
    """An MCP server: its URL, or the command line that starts it."""
    tool: Name | None = None
    """The tool's name on the MCP server, where it is another."""
    env: dict[str, Text] = {}
    """Variables for the MCP server's command."""
    timeout: Annotated[float, Field(gt=0)] = 30
    """Real seconds to wait for an answer."""

    @property
    def ways(self) -> dict[str, object]:
        return {"url": self.url, "mcp": self.mcp}

    @model_validator(mode="after")
    def _one_safe_way(self) -> Self:
        if sum(map(bool, self.ways.values())) != 1:
            raise Misfit(f"give exactly one of {', '.join(self.ways)}")
        for key, needs in (("method", "url"), ("tool", "mcp"), ("env", "mcp")):
            if self.has(key) and not self.ways[needs]:
                raise Misfit(f"`{key}` goes with `{needs}`", (key,))
        if self.url and not _FIXED_HOST.match(self.url):
            wanted = "a url starts with http://, https:// or ${NAME}, and its host holds no {{ }} and no password"
            raise Misfit(wanted, ("url",))
        if self.mcp and ("{{" in self.mcp or re.match(r"(?i)https?://[^/]*@", self.mcp)):
            raise Misfit("an MCP server's address holds no {{ }} and no password", ("mcp",))
        for name in self.headers:
            if not _HEADER_NAME.fullmatch(name) or name.lower() in _SET_BY_HTTP:
                raise Misfit(f"'{name}' is not a header that can be set", ("headers", name))
        query = dict(re.findall(r"[?&]([^=&?]+)=([^&]*)", self.url or self.mcp or ""))
        for key, table in (("headers", self.headers), ("env", self.env), ("url" if self.url else "mcp", query)):
            for name, value in table.items():
                if _SECRET_NAME.search(name) and "${" not in value and "{{" not in value:
                    raise Misfit(
                        f"{name} would be saved with every run; take it from the environment: ${{NAME}}", (key,)
                    )
        return self

    @property
    def variables(self) -> list[str]:
        written = leaves([self.url, self.mcp, self.headers, self.env, self.body])
        return [name for _, text in written if isinstance(text, str) for name in VARIABLE.findall(text)]


class Endpoint(Address):
    fake: bool = False
    """Keep this tool fake at the live stage, on purpose. Its effects are left out of the state."""

    @property
    def ways(self) -> dict[str, object]:
        return super().ways | {"fake": self.fake}


class StateReader(Address):
    python: Python | None = None
    """file.py:function, which takes nothing and returns the state."""
    reset: Address | None = None
    """Called before each episode. It is sent the case's `state`, unless it has a `body`."""

    @property
    def ways(self) -> dict[str, object]:
        return super().ways | {"python": self.python}

    @model_validator(mode="after")
    def _names_its_tools(self) -> Self:
        if any(address and address.mcp and not address.tool for address in (self, self.reset)):
            raise Misfit("name the MCP server's `tool` that does this")
        return self
