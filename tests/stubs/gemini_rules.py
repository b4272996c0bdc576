"""What the Gemini API demands of a request's body. Where the evidence is thin, these rules take the stricter side."""

import base64
import re
from functools import cache

from tests.stubs.answers import Raw, Rejected, require

ID_PREFIX = "stub-"
BYPASS = "skip_thought_signature_validator"
EMPTY_STOP = Raw({"candidates": [{"content": {"role": "model"}, "finishReason": "STOP"}]})
JSON_TYPES = {"object", "array", "string", "number", "integer", "boolean", "null"}
# These bytes are written differently in the two base64 alphabets.
SIGNED = b"\xfb\xff\xfe"

ANY = None
PART = {
    "text": ANY,
    "thought": ANY,
    "thoughtSignature": ANY,
    "functionCall": {"id": ANY, "name": ANY, "args": ANY},
    "functionResponse": {"id": ANY, "name": ANY, "response": ANY},
}
CONTENT = {"role": ANY, "parts": PART}
REQUEST = {
    "contents": CONTENT,
    "systemInstruction": CONTENT,
    "tools": {"functionDeclarations": dict.fromkeys(["name", "description", "parameters", "parametersJsonSchema"])},
    "toolConfig": {"functionCallingConfig": {"mode": ANY, "allowedFunctionNames": ANY}},
    "safetySettings": {"category": ANY, "threshold": ANY},
    "generationConfig": dict.fromkeys(
        ["temperature", "maxOutputTokens", "candidateCount", "responseMimeType", "responseJsonSchema", "seed"]
    ),
}
OPENAPI_KEYWORDS = {
    *("type", "format", "title", "description", "nullable", "enum", "default", "example", "anyOf", "pattern"),
    *("items", "minItems", "maxItems", "properties", "required", "propertyOrdering", "minProperties"),
    *("maxProperties", "minLength", "maxLength", "minimum", "maximum"),
}


@cache
def camel(name):
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def known_fields(value, fields, at=""):
    """The value with its fields in camelCase. Free-form JSON is left alone."""
    if fields is ANY:
        return value
    if isinstance(value, list):
        return [known_fields(item, fields, f"{at}[{index}]") for index, item in enumerate(value)]
    for name in value:
        require(camel(name) in fields, f"Invalid JSON payload received. Unknown name \"{name}\" at '{at}'.")
    return {camel(name): known_fields(item, fields[camel(name)], f"{at}.{name}") for name, item in value.items()}


def check_tools(body):
    """Returns name -> schema."""
    tools = {}
    for index, tool in enumerate(item for group in body.get("tools", ()) for item in group["functionDeclarations"]):
        at, name = f"GenerateContentRequest.tools[0].function_declarations[{index}]", tool["name"]
        require(re.fullmatch(r"[A-Za-z_][A-Za-z0-9_.:-]{0,63}", name), f"{at}.name: Invalid function name.")
        require(name not in tools, f"Duplicate function declaration found: {name}")
        openapi = "parameters" in tool
        require(not (openapi and "parametersJsonSchema" in tool), f"{at}: give only one of the two schema fields.")
        tools[name] = schema = tool.get("parameters", tool.get("parametersJsonSchema"))
        if schema is not None:
            require(str(schema.get("type")).lower() == "object", f"{at}.parameters: schema should be of type OBJECT.")
            check_schema(schema, f"{at}.parameters", openapi)
    mode = body.get("toolConfig", {}).get("functionCallingConfig", {}).get("mode")
    require(mode == ("AUTO" if tools else None), "Function calling mode must be AUTO with tools, and absent without.")
    return tools


def check_schema(schema, at, openapi, outer=()):
    if isinstance(schema, bool) and not openapi:
        return
    types = schema.get("type", [])
    types = types if isinstance(types, list) else [types.lower() if openapi else types]
    properties = schema.get("properties", {})
    require(set(types) <= JSON_TYPES, f"{at}.type: invalid value {types}.")
    require("array" not in types or "items" in schema, f"{at}.items: missing field.")
    for name in schema.get("required", ()):
        require(name in properties or name in outer, f"{at}.required: property {name} is not defined.")
    if openapi:
        require(set(map(camel, schema)) <= OPENAPI_KEYWORDS, f"{at}: Unknown name in {list(schema)}.")
        require(all(isinstance(item, str) for item in schema.get("enum", ())), f"{at}.enum: expected TYPE_STRING.")
        require(bool(properties) == (types == ["object"]), f"{at}.properties: needed for OBJECT, and only there.")
    inner = {f"properties[{name}]": item for name, item in properties.items()}
    if "items" in schema:
        inner["items"] = schema["items"]
    for name, item in inner.items():
        check_schema(item, f"{at}.{name}", openapi)
    for key in ("anyOf", "oneOf", "allOf"):
        for branch in schema.get(key, ()):
            check_schema(branch, f"{at}.{key}", openapi, (*outer, *properties))


def parts_of(content, kind):
    return [part[kind] for part in content["parts"] if kind in part]


def check_contents(contents):
    require(contents, "GenerateContentRequest.contents: contents is not specified")
    for content in contents:
        require(content.get("role") in ("user", "model"), "Please use a valid role: user, model.")
        require(content.get("parts"), "GenerateContentRequest.contents.parts: contents.parts must not be empty.")
        for part in content["parts"]:
            filled = part.get("text") or part.keys() & {"functionCall", "functionResponse", "thoughtSignature"}
            require(filled, "Unable to submit request because it must have a text parameter.")
    require(contents[-1]["role"] == "user", "Requests ending with a model turn are not supported.")
    spoke = max((n for n, item in enumerate(contents) if item["role"] == "user" and parts_of(item, "text")), default=0)
    waiting, previous = [], None
    for index, content in enumerate(contents):
        results = parts_of(content, "functionResponse")
        if waiting or results:
            check_results(waiting, results, content)
        if waiting := parts_of(content, "functionCall"):
            require(
                (previous, content["role"]) == ("user", "model"),
                "A function call turn must come immediately after a user turn or after a function response turn.",
            )
            if index > spoke:
                check_signature(next(part for part in content["parts"] if "functionCall" in part))
        previous = content["role"]


def check_results(waiting, results, content):
    require(
        content["role"] == "user" and len(waiting) == len(results) == len(content["parts"]),
        "The number of function response parts must equal the number of function call parts of the turn before.",
    )
    for made, result in zip(waiting, results, strict=True):
        require(isinstance(result.get("response"), dict), "function_response.response: expected an object.")
        if (made.get("id"), made["name"]) != (result.get("id"), result.get("name")):
            raise Rejected("A function response does not match its call's id and name.", EMPTY_STOP)


def sign(made):
    return SIGNED + f"{made['name']} {made.get('id', '')}".encode()


def check_signature(part):
    made, written = part["functionCall"], part.get("thoughtSignature")
    require(written, "Function call is missing a thought_signature in functionCall parts.")
    signature = base64.urlsafe_b64decode(written + "==")  # reads both alphabets
    if written == BYPASS or signature == BYPASS.encode():
        require(not made.get("id", "").startswith(ID_PREFIX), "The bypass stands in for a signature that was issued.")
    elif signature != sign(made):
        if signature.startswith(sign({"name": made["name"]})):
            raise Rejected("A function call lacks the id that it was issued with.", EMPTY_STOP)
        raise Rejected("Corrupted thought signature.")
