"""Checks requests against Discord's own OpenAPI description, which is kept in ../shared."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.support.shared import SHARED

SPEC = SHARED / "discord-spec" / "openapi.json"


def refusals(requests):
    """What the description has against each (method, path, query, body). Nothing, without it."""
    if not SPEC.exists():
        return []
    found = (
        _refusal(method, path, tuple(query or ()), json.dumps(body))
        for method, path, query, body in requests
    )
    return list(filter(None, found))


def _refusal(method, path, query, body):
    template = next((one for pattern, one in _routes(method) if pattern.fullmatch(path)), None)
    if template is None:
        return f"{method} {path}: there is no such route"
    known = {one["name"] for one in _operation(method, template).get("parameters", ())}
    if unknown := set(query) - known:
        return f"{method} {template}: it takes no {sorted(unknown)}"
    return _against_body(method, template, body)


@cache  # every test's bot syncs the same commands
def _against_body(method, template, text):
    validator, body = _validator(method, template), json.loads(text)
    if validator.is_valid(body):
        return None
    error = best_match(validator.iter_errors(body))
    return f"{method} {template}: {error.json_path}: {error.message[-300:]}"


@cache
def _validator(method, template):
    taken = _operation(method, template).get("requestBody")
    schema = taken["content"]["application/json"]["schema"] if taken else {"type": "null"}
    return Draft202012Validator(_inlined(schema))


def _inlined(schema):
    """Following references would be much of a validation's time."""
    if isinstance(schema, list):
        return list(map(_inlined, schema))
    if not isinstance(schema, dict):
        return schema
    own = {key: _inlined(value) for key, value in schema.items() if key != "$ref"}
    return _component(schema["$ref"].rpartition("/")[2]) | own if "$ref" in schema else own


@cache
def _component(name):
    schema = _inlined(_spec()["components"]["schemas"][name])
    if name == "SnowflakeType":  # discord.py sends some ids as numbers, as Discord's examples do
        return schema | {"type": ["string", "integer"], "minimum": 0}
    return schema


@cache
def _routes(method):
    """Those with fewer blanks first, so that /users/@me is not taken for a user's id."""
    templates = [one for one, methods in _spec()["paths"].items() if method.lower() in methods]
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", re.sub(r"\{\w+_id\}", "[0-9]+", one))), one)
        for one in sorted(templates, key=lambda one: one.count("{"))
    ]


def _operation(method, template):
    return _spec()["paths"][template][method.lower()]


@cache
def _spec():
    return json.loads(SPEC.read_bytes())
